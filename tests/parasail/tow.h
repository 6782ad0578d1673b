/* Worlds with a boat and a parasail off the plain beach. */
#pragma once

#include "support/seaside.h"

#include <strand/parasail.h>

typedef struct TowPlan {
    strand_wind_def wind;
    strand_racetrack_def racetrack;
    strand_boat_def boat; /* Its `racetrack` is set from `laps`. */
    strand_parasail_def parasail;
    double swell, step;
    bool laps;
} TowPlan;

/* The defaults on flat water in still air: straight ahead along the coast, 300 m out. */
TowPlan tow_plan(void);

/* A boat that lies on the beach, and a canopy that stands over the sea in a land breeze. */
TowPlan kite_plan(double wind_speed);

strand_world *boat_create(TowPlan plan);
strand_world *tow_create(TowPlan plan);

/* Moves an input evenly from its present value, and widens the ranges meanwhile. */
void ramp(strand_world *world, const char *channel, double to, double seconds, Range *ranges,
          size_t count);
