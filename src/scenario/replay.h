/* Plays drivers' logs into a world's inputs, as a host would between steps. */
#pragma once

#include "scenario/driver_log.h"
#include "scenario/limits.h"

typedef struct Track {
    char vehicle[STRAND_NAME_SIZE];
    const Value *file; /* until it is read */
    DriverLog log;
    strand_channel autopilot; /* Of the vehicle, or -1. While it drives, the controls rest. */
} Track;

typedef struct Replay {
    Track tracks[MOST_VEHICLES + 1];
    double playing[MOST_VEHICLES + 1]; /* The saved state: the inputs `inputs.<vehicle>`. */
    int count;
} Replay;

/* `vehicle` may be NULL. */
void replay_add(Replay *replay, const char *vehicle, const Value *file);

/* Reads the files, once all are added. */
Status replay_attach(Loader *loader, Replay *replay, Error *error);

uint64_t replay_hash(const Replay *replay, uint64_t hash);

/* s: the last row's time in any log, or NaN. */
double replay_length(const Replay *replay);

void replay_release(Replay *replay);
