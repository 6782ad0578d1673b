/* A run's sound as a WAV file: 48 kHz, 16 bits, stereo, as long as the run to the sample. */
#pragma once

#include "cli/output.h"
#include "cli/session.h"

#include <strand/sound.h>

enum { SOUNDTRACK_RATE = 48000, SOUNDTRACK_ROOM = SOUNDTRACK_RATE / 2 };

/* Starts as `{0}`. */
typedef struct Soundtrack {
    strand_sound *sound;
    Output file;            /* Only opened and closed: it knows lines, not samples. */
    int64_t mixed, written; /* frames */
    float pending[2 * SOUNDTRACK_ROOM];
    bool broken;
} Soundtrack;

/* It touches no file, and needs no graphics. */
Status soundtrack_prepare(Soundtrack *track, Session *session, Error *error);

/* `path` must hold until the end. */
Status soundtrack_begin(Soundtrack *track, const char *path, Error *error);

/* After each step. A failure leaves a whole file of what had been written. */
Status soundtrack_follow(Soundtrack *track, Session *session, Error *error);

Status soundtrack_end(Soundtrack *track, const Session *session, Error *error);
void soundtrack_release(Soundtrack *track);
