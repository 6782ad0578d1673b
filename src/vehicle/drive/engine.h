/* An engine: torque over speed and throttle, and the fuel that this takes. */
#pragma once

#include "vehicle/drive/drive_spec.h"

typedef struct EngineLaw EngineLaw;

struct EngineSpec {
    const EngineLaw *law;
    Table open, closed; /* N m over rad/s: what the throttle lets in, and what is left without it */
    double torque, power; /* N m and W, of an engine without maps */
    double limit;         /* rad/s at which the maps end or the engine cuts out */
    double block_inertia; /* kg m²; 0 for an engine that doesn't push back on the chassis */

    /* Derived, at full throttle. */
    double peak_torque;
    double launch_speed;   /* rad/s: the lowest with that torque */
    double governed_speed; /* rad/s: the highest with most of the peak power left */
    double top_speed;
};

/* N m at the crankshaft, with the losses taken off. */
double engine_torque(const EngineSpec *engine, double speed, double throttle);

/* kg/s */
double engine_fuel_flow(const EngineSpec *engine, double speed, double torque);
