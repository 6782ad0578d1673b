/* The water's forces on a hull: four points of its bottom, the propeller and the rudder. */
#pragma once

#include "base/vec.h"

#include <strand/parasail.h>

enum { HULL_POINTS = 4 };

/* In the boat's frame. */
Vec3 hull_point(const strand_boat_def *boat, int index);
Vec3 hull_propeller(const strand_boat_def *boat);
Vec3 hull_center(const strand_boat_def *boat);
Vec3 hull_inertia(const strand_boat_def *boat);

/* The force on one point, `depth` under the surface, which moves through the water at `velocity`.
 */
Vec3 hull_force(const strand_boat_def *boat, Mat3 axes, double depth, Vec3 velocity, double gravity,
                double step);

/* N: of the whole hull, running straight. */
double hull_drag(const strand_boat_def *boat, double speed);

/* From 0 to 1: how much of the propeller has water, with its hub at that depth. */
double hull_immersion(const strand_boat_def *boat, double depth);

/* N, for an engine's power from -1 to 1. */
double hull_thrust(const strand_boat_def *boat, double power, double immersion);

/* N m to the left at full lock. */
double hull_rudder_torque(const strand_boat_def *boat, double speed, double thrust,
                          double immersion);
