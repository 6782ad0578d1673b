/* A point of a hull against the ground: a damped spring with Coulomb friction that sticks. */
#pragma once

#include "base/vec.h"
#include "ground/ground.h"

typedef struct Footing {
    double stiffness; /* N/m */
    double damping;   /* N s/m */
    double friction;
    double cap; /* N: the largest normal force */
} Footing;

typedef struct FootingState {
    Vec3 shear;  /* m: how far the sticking contact is drawn out */
    double load; /* N: the normal force in the last step; 0 in the air */
} FootingState;

/* For a point that carries `mass`, and that sinks by `sag` under its weight on Earth. The spring is
 * softened where `step` could not hold it. */
Footing footing_for(double mass, double sag, double friction, double step);

/* The force on a point at that place and velocity. */
Vec3 footing_force(const Footing *footing, FootingState *state, const Ground *ground, Vec3 point,
                   Vec3 velocity, double step);
