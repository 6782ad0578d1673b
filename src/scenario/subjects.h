/* Builds what a scenario's keys describe: the world, its ground and weather, and the things in it.
 */
#pragma once

#include "scenario/replay.h"

/* Creates `loader->world`, which is the caller's to destroy even after a failure. */
Status subjects_build(Loader *loader, const Value *root, Replay *replay, Error *error);

/* As strand_scenario_key. */
const char *subjects_key(int index, const strand_schema **schema);
