/* The load that a tyre carries when it is pressed flat. */
#pragma once

#include "vehicle/tire/tire_spec.h"

/* N */
double carcass_spring(const Carcass *carcass, double deflection);

/* N, never below 0. `rate` is that of the deflection. */
double carcass_load(const Carcass *carcass, double deflection, double rate);

/* Sets stiffness and progression to the least-squares fit of measured loads. False if the points
 * give no spring that pushes back. */
bool carcass_fit(Carcass *carcass, Table loads);

/* A rigid tyre must still give a little: this is as hard a spring as the step holds under a wheel
 * of that mass. */
Carcass carcass_for_rigid(double wheel_mass, double carried_mass, double step);
