/* A camera that travels with a subject, smoothly and clear of what lies under it. */
#pragma once

#include "show/spring.h"

typedef struct Subject {
    Vec3 focus;
    Vec3 velocity;
    Vec3 facing; /* level; it may be short or zero while the subject tumbles */
    double size; /* m: the radius that a picture of it should hold */
} Subject;

typedef struct Shot {
    double distance;  /* m over the ground */
    double bearing;   /* rad: 0 is behind the subject, and π/2 on its right */
    double height;    /* m above the subject */
    double fov;       /* rad */
    double clearance; /* m that the camera keeps above the floor */
    double agility;   /* rad/s: how fast it follows the subject up and down */
} Shot;

/* The height of whatever a camera must stay above. */
typedef struct Floor {
    double (*height)(const void *context, Vec3 point);
    const void *context;
} Floor;

typedef struct Rig {
    bool placed; /* Clear it for a cut. */
    Spring x, y, z, aim_z, heading;
    Spring slope, distance, bearing, height, fov;
    double wanted_lift; /* m: rises fast and falls slowly */
    Spring lift;
    Vec3 eye, aim;
} Rig;

void rig_follow(Rig *rig, const Subject *subject, const Shot *shot, Floor floor, double elapsed);

/* Upright, with X along `direction`. */
Quat looking_along(Vec3 direction);
