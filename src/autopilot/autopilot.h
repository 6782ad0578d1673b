/* The autopilot as a part. It knows its vehicle by a body, a few lengths and its inputs alone. */
#pragma once

#include "part/site.h"

#include <strand/autopilot.h>

/* m/s: the largest speed that can be asked for. */
#define AUTOPILOT_TOP_SPEED 100.0

typedef struct Waypoint {
    char name[STRAND_NAME_SIZE];
    Vec3 position;
    double speed;
    bool lane;
} Waypoint;

typedef struct Driven {
    char name[STRAND_NAME_SIZE];
    BodyIndex chassis;
    Vec3 rear_axle; /* in the chassis' frame */
    double wheelbase, steering_lock;
    double nose, tail, half_width;               /* m from the rear axle */
    int32_t steering, throttle, brake, selector; /* channels */
    double reverse, drive; /* the selector's values; forward ones are from `drive` up */
} Driven;

typedef struct AutopilotPlan {
    strand_autopilot_def def;
    Driven vehicle;
    const Waypoint *waypoints; /* copied */
} AutopilotPlan;

extern const PartType autopilot_type;

/* A PartBuilder, for an AutopilotPlan. */
Status autopilot_build(Site *site, const void *plan, void **part, Error *error);
