/* Records a scenario's sound, and measures it. */
#pragma once

#include "base/array.h"
#include "support/scenarios.h"
#include "support/seaside.h"

#include <strand/sound.h>

enum { RATE = 48000, MIX = -1 };

typedef struct Tape {
    strand_scenario *scenario;
    strand_world *world;
    strand_sound *sound;
    int32_t source;              /* to record dry, or MIX */
    const strand_camera *camera; /* or NULL */
    bool paused;
    ARRAY(float) sides[2]; /* A dry source has only the first. */
} Tape;

/* `voice` is a strand_voice or MIX. */
Tape tape_open(const char *scenario, int voice);
void tape_close(Tape *tape);

/* Leaves only that voice in the mix. */
void tape_solo(Tape *tape, int voice);

/* A stretch of one side. It holds until the tape records again. */
typedef struct Clip {
    const float *samples;
    size_t count;
} Clip;

/* Runs the world, with 100 updates a second. Returns the new part of the first side. */
Clip tape_record(Tape *tape, double seconds);

/* The same stretch on the right. */
Clip tape_right(const Tape *tape, Clip left);

Clip clip_part(Clip clip, double from, double to);
double clip_rms(Clip clip);
double clip_peak(Clip clip);

/* Hz. */
double strongest_line(Clip clip, double from, double to);

/* The RMS of what lies between two frequencies. */
double band_rms(Clip clip, double from, double to);

/* How far the sharpest bend stands out, in standard deviations of the bends in the 4 ms before it
 * or after it, whichever is more. Noise stays under CLICK, and so does an attack that rings on. */
double sharpest_click(Clip clip);
#define CLICK 12.0

/* A camera at a place, looking along +X. */
strand_camera camera_at(double x, double y, double z);

/* Skips a test that only measures, and reaches little that the others don't. */
void only_without_sanitizers(void);
