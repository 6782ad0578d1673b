/* Runs of scenarios/island.lua. */
#pragma once

#include "support/running.h"

#include <strand/scenario.h>

/* The overrides are "KEY=VALUE", and end with NULL. */
strand_scenario *island_load(const char *const *overrides);
#define ISLAND(...) island_load((const char *const[]){__VA_ARGS__, NULL})

strand_scene_info scene_of(strand_scenario *scenario, const char *name);

/* Called every 20 ms of the run. */
typedef void Watcher(strand_scenario *scenario, void *context);

/* Runs to the scenario's end, and fails if that takes longer than `patience` seconds. */
void island_play(strand_scenario *scenario, double patience, Watcher *watch, void *context);

/* Fails with the name of a scene that needed its fallback, or with a broken expectation. */
void assert_went_as_staged(strand_scenario *scenario);
