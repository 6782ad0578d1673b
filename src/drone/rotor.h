/* Rotors, and the airframe's drag and inertia. A rotor's `spin` is its speed over its highest. */
#pragma once

#include "base/vec.h"

#include <strand/drone.h>

enum { ROTORS = 4 };

/* In the drone's frame. */
Vec3 rotor_place(const strand_drone_def *def, int index);
Vec3 drone_inertia(const strand_drone_def *def);

/* m: the torque about Z that a rotor puts on the airframe, over its thrust. */
double rotor_reaction(const strand_drone_def *def, int index);

double rotor_thrust(const strand_drone_def *def, double spin);
double rotor_spin_for(const strand_drone_def *def, double thrust);
double rotor_follow(const strand_drone_def *def, double spin, double wanted, double step);

/* rad/s */
double rotor_speed(const strand_drone_def *def, double density, double spin);

/* W from the battery. */
double rotor_power(const strand_drone_def *def, double density, double spin);

/* For its velocity through the air. */
Vec3 drone_drag(const strand_drone_def *def, double density, Vec3 velocity);
