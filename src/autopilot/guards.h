/* What keeps an autopilot from hitting things, on every leg. */
#pragma once

#include "autopilot/route.h"
#include "part/obstacles.h"

/* The vehicle on its route, which begins abreast of its rear axle. */
typedef struct Outlook {
    Route route;
    const Hazard *const *hazards;
    size_t hazard_count;
    double height; /* m: of the chassis, in the world */
    double speed;
    double left;                   /* m beside the route */
    double nose, tail, half_width; /* m from the rear axle */
    double aim;                    /* m ahead */
} Outlook;

/* The rock that is being passed: its side is chosen once. */
typedef struct Passing {
    int32_t hazard; /* its number plus 1, or 0 */
    int32_t side;   /* 1 to pass on its left, -1 on its right */
} Passing;

/* How far to the left of the route to aim, so as to pass rocks `clearance` from their centre. */
double guard_detour(const Outlook *outlook, double clearance, Passing *passing);

/* The gap from the nose to the nearest person or ball that is in the way, or will be; or INFINITY.
 */
double guard_gap(const Outlook *outlook, double range);
