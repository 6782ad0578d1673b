/* How a vehicle stands and steers, found by letting it settle in a system of its own. Its wheels
 * rest on level, frictionless supports that are as stiff as its tyres. */
#pragma once

#include "vehicle/model.h"

typedef struct WheelStance {
    double load;           /* N */
    double deflection;     /* m, of the tyre */
    Vec3 position;         /* in the chassis frame */
    double damper_length;  /* 0 without a damper */
    double hanging_length; /* of the damper, with the wheel off the ground */
    double widest_steer;   /* rad, at either lock */
} WheelStance;

typedef struct Stance {
    double gravity; /* m/s² */
    /* Of each link, in a frame on the ground below the chassis frame's origin. */
    const Pose *poses;
    WheelStance wheels[WHEEL_LIMIT];
    double steering_lock; /* rad: the first steered axle's mean angle at full left; 0 without one */
} Stance;

/* Refuses a mechanism that collapses, or that `step` cannot integrate. The poses are put into the
 * model's arena. */
Status stance_find(Model *model, double gravity, double step, Stance *stance, Error *error);
