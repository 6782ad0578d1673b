/* Where the listener is, how it moves, and how a source reaches it. */
#pragma once

#include "show/sound/voice.h"

/* Starts as zeros. */
typedef struct Ear {
    Listener listener;
    Vec3 measured; /* m/s between the last two updates, which a cut makes absurd */
    Vec3 surveyed; /* where the shore was last looked for */
    bool placed;
} Ear;

/* `elapsed` is the simulated time since the last call: 0 in a pause, and after a jump in time. */
void ear_move(Ear *ear, const strand_world *world, Pose pose, int32_t view, double elapsed);

Path ear_path(const Ear *ear, const strand_world *world, const VoiceType *type,
              const strand_sound_source *source);
