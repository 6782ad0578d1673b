/* What parts need to know of obstacles and figures. */
#pragma once

#include "part/site.h"

/* What a contact's other body is made of. */
strand_surface obstacles_surface(const Obstacles *obstacles, BodyIndex body);

/* The top of the highest obstacle that may come within `radius` of (x, y), or -INFINITY. */
double obstacles_top(const Site *site, double x, double y, double radius);

typedef enum HazardType { HAZARD_NONE, HAZARD_STEER_ROUND, HAZARD_STOP_FOR } HazardType;

/* Something that an autopilot must not hit. Its owner keeps it up to date in a kept block. */
typedef struct Hazard {
    Vec3 position;
    Vec3 velocity;
    double radius;
    int64_t type; /* HazardType */
} Hazard;

/* `hazard` stays where it is for the life of its owner. */
void site_add_hazard(Site *site, const Hazard *hazard);

/* Returns their number. */
size_t site_hazards(const Site *site, const Hazard *const **hazards);
