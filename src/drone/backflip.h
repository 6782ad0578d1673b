/* The backflip: climb to a safe height, throw the drone upward, turn it over once, catch it. */
#pragma once

#include "drone/flight.h"

typedef enum FlipPhase { FLIP_NONE, FLIP_CLIMB, FLIP_THROW, FLIP_TURN, FLIP_CATCH } FlipPhase;

typedef struct Backflip {
    int64_t phase; /* FlipPhase */
    double time;   /* s in that phase */
    double turned; /* rad, nose up */
} Backflip;

/* m over all that lies ahead, from which it is safe. */
double backflip_height(const strand_drone_def *def, double gravity);

/* Whether the backflip, not the cascade, commands the rotors. */
static inline bool backflip_commands(const Backflip *flip)
{
    return flip->phase == FLIP_THROW || flip->phase == FLIP_TURN;
}

/* Moves on through the phases. `height` is over all that lies ahead. */
void backflip_step(Backflip *flip, const strand_drone_def *def, const FlightView *view,
                   double height);

FlightCommand backflip_command(const Backflip *flip, const strand_drone_def *def,
                               const FlightView *view, double heading);
