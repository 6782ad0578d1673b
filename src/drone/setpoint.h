/* The setpoint, which follows a goal that may jump with a motion that the rotors can fly. */
#pragma once

#include "base/vec.h"

#include <strand/drone.h>

typedef struct Setpoint {
    Vec3 position, velocity, acceleration;
    double heading;
} Setpoint;

typedef struct Goal {
    Vec3 position;
    Vec3 velocity; /* horizontal */
    double speed;  /* m/s: the most at which to close in on it */
    double sink;   /* m/s: the fastest way down */
    double heading;
} Goal;

/* The horizontal velocity that it would take with nothing in the way. */
Vec3 setpoint_wish(const Setpoint *setpoint, const strand_drone_def *def, const Goal *goal);

/* `wish` is setpoint_wish, slowed down as need be. */
void setpoint_follow(Setpoint *setpoint, const strand_drone_def *def, const Goal *goal, Vec3 wish,
                     double step);

/* Keeps it near a drone that cannot keep up. */
void setpoint_leash(Setpoint *setpoint, Vec3 position);

/* m */
double setpoint_braking_distance(const strand_drone_def *def, double speed);
