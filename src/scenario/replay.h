/* Plays drivers' logs into a world's inputs, before its scenes and controllers. */
#pragma once

#include "scenario/driver_log.h"
#include "scenario/limits.h"

typedef struct Track {
    DriverLog log;
    strand_channel autopilot; /* Of the vehicle, or -1. While it drives, the controls rest. */
} Track;

typedef struct Replay {
    Track tracks[MOST_VEHICLES + 1];
    double playing[MOST_VEHICLES + 1]; /* The saved state: the inputs `inputs.<vehicle>`. */
    int count;
} Replay;

/* Reads the file that `value` names. `vehicle` may be NULL. */
Status replay_add(Loader *loader, Replay *replay, const char *vehicle, const Value *value,
                  Error *error);

/* Once all logs are added. */
Status replay_attach(Loader *loader, Replay *replay, Error *error);

uint64_t replay_hash(const Replay *replay, uint64_t hash);

/* s: the last row's time in any log, or NaN. */
double replay_length(const Replay *replay);

void replay_release(Replay *replay);
