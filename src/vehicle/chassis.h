/* A chassis as its file describes it. */
#pragma once

#include "part/site.h"
#include "vehicle/hull/outline.h"
#include "vehicle/mechanism/inertia.h"

typedef struct ChassisSpec {
    Inertia inertia;
    Vec3 driver;
    const Visual *visuals; /* its mesh, or else its primitives */
    size_t visual_count;
    bool has_contact_shapes;
    double friction;
} ChassisSpec;

/* `cloud` gets the points of its contact shapes, or else of its look; none if it has neither. */
ChassisSpec chassis_read(Node file, Cloud *cloud);

/* The paint of a chassis without a mesh. */
extern const Vec3 plain_paint;
