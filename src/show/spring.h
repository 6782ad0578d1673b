/* Smoothing that gives the same motion at any frame rate. */
#pragma once

#include "base/vec.h"

/* A critically damped follower. */
typedef struct Spring {
    double value, rate;
    double goal; /* the last one */
} Spring;

static inline Spring spring_at(double value, double rate)
{
    return (Spring){value, rate, value};
}

/* The exact answer to a goal that moves steadily during `elapsed`. `frequency` is in rad/s. With a
 * `lead` of 0 it smooths best but trails a moving goal; with 1 it keeps up. */
static inline double spring_follow(Spring *spring, double goal, double frequency, double lead,
                                   double elapsed)
{
    if (elapsed > 0.0) {
        const double pace = (goal - spring->goal) / elapsed;
        const double trail = 2.0 * (1.0 - lead) * pace / frequency;
        const double offset = spring->value - spring->goal + trail;
        const double drift = spring->rate - pace + frequency * offset;
        const double decay = exp(-frequency * elapsed);
        spring->value = goal - trail + (offset + drift * elapsed) * decay;
        spring->rate = pace + (drift - frequency * (offset + drift * elapsed)) * decay;
        spring->goal = goal;
    }
    return spring->value;
}

/* A first-order lag of `time` seconds. */
static inline double relax(double value, double goal, double time, double elapsed)
{
    return lerp(goal, value, exp(-elapsed / time));
}
