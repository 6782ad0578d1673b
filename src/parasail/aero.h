/* The air's forces on the canopy, the line and the pilot. Velocities are through the air. */
#pragma once

#include "base/vec.h"

#include <strand/parasail.h>

typedef struct CanopyLoad {
    Vec3 force;  /* at the cloth */
    Vec3 torque; /* the weathervane's */
    double airspeed, attack, sideslip, lift, drag;
} CanopyLoad;

/* m above the yoke: where the air acts, and the centre of mass. */
double canopy_cloth(const strand_parasail_def *def);
double canopy_center(const strand_parasail_def *def);
double canopy_diameter(const strand_parasail_def *def);
Vec3 canopy_inertia(const strand_parasail_def *def);

/* `spin` is the canopy's angular velocity. */
CanopyLoad aero_canopy(const strand_parasail_def *def, double density, Mat3 axes, Vec3 velocity,
                       Vec3 spin);

/* On one link that lies along the unit vector `axis`. */
Vec3 aero_link(const strand_parasail_def *def, double density, Vec3 axis, Vec3 velocity);

/* On the pilot's body, scaled as its mass is. */
Vec3 aero_pilot(const strand_parasail_def *def, double density, Vec3 velocity);
