/* What an audio thread reads: the stereo mix of many players, or one player dry. */
#pragma once

#include "show/sound/player.h"

enum { VOICE_COUNT = STRAND_VOICE_WIND + 1, HISTORY = 4 };

/* Set on the world's thread, in millionths. */
typedef struct Faders {
    _Atomic int volume;
    _Atomic int gains[VOICE_COUNT];
} Faders;

#define FADER_TOP 1e6

/* A player's way into the mix. */
typedef struct Track {
    Player player;
    int source;
    double side; /* -1 or 1 for the halves of a wide voice, otherwise 0 */
    Path path;   /* It glides after the cue's. */

    /* The Doppler shift reads the player faster or slower. */
    double block[BLOCK];
    int left; /* samples of `block` not yet taken */
    double recent[HISTORY];
    double between; /* from recent[1] to recent[2] */

    Filter muffle;
    Ramp gains[2];
} Track;

/* Starts as zeros but for the first three. It is mono without `placed`, and has one track. */
typedef struct Stream {
    Track *tracks;
    int track_count;
    bool placed;

    double volume;
    Ramp fade;
    double ahead[2 * BLOCK]; /* The limiter sees each block before it is played. */
    double headroom;         /* the gain that `ahead` allows */
    double gain;
    float ready[2 * BLOCK];
    int left; /* frames of `ready` not yet read */
} Stream;

/* The samples don't depend on how many are read at a time. */
void stream_read(Stream *stream, const Faders *faders, float *samples, int32_t frames);
