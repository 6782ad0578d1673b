/* A wheel against the ground.
 *
 * Two forces act on a wheel, and they simply add: the soil's, from `ground_press`, and the tyre's
 * own law against the hard floor, from `ground_floor`. Where soil begins, the hard ground dips
 * under it as a smooth ramp, so the load passes from one to the other without a jump.
 */
#pragma once

#include "ground/ground.h"

/* A rigid cylinder, in world axes. With an upright axis it is a round plate. */
typedef struct SoilWheel {
    Vec3 centre;
    Vec3 axis;     /* unit; either way along the axle */
    Vec3 velocity; /* of the centre */
    Vec3 spin;     /* rad/s */
    double radius, width;
    double mass;    /* kg, and kg m² about the axle, of the body that takes the force. They bound */
    double inertia; /* the contact's stiffness to what the step can hold. */
} SoilWheel;

typedef struct SoilContact {
    Vec3 force;
    Vec3 torque;    /* about the centre */
    double load;    /* N: the part of the force along the ground's normal */
    double area;    /* m²; 0 if the wheel touches no soil, and then all else is 0 too */
    double sinkage; /* m: of the deepest node, below the ground as it was before any wheel came */
    strand_surface surface;
} SoilContact;

/* Deforms the soil, so call it once in a step for each wheel, always in the same order. All memory
 * of the contact, sticking included, is the soil's. It costs next to nothing on hard ground. */
SoilContact ground_press(Ground *ground, const SoilWheel *wheel, double step);

/* The hard ground at or under (x, y), with its own normal, friction and surface. False where there
 * is only soil. */
bool ground_floor(const Ground *ground, double x, double y, GroundPoint *floor);
