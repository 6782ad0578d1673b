/* Water that something falls into or pushes through. */
#pragma once

#include "show/sound/voice.h"

/* Starts as zeros. */
typedef struct Splash {
    Knock slap;
    Burst spray, rain; /* at the rate of blocks */
    Hiss wash, foam;
    Wander slosh;
    Bubbles bubbles;
} Splash;

/* Adds one block: the bar's HIT_SPLASH, and a steady wash with that RMS. */
void splash_add(Splash *splash, double wash, const Bar *bar, double out[BLOCK]);
