/* An NVIDIA card's load, memory and temperature, from NVML where its driver has installed that. */
#pragma once

#include <strand/show.h>

#define NVML_LIBRARY "libnvidia-ml.so.1"

/* Starts as `{0}`, which reads nothing. */
typedef struct Card {
    void *library;
    void *device;
} Card;

/* `renderer` is OpenGL's name for what draws; only the card of that name is watched. */
void card_open(Card *card, const char *library, const char *renderer);
void card_close(Card *card);

/* Fills those of the HUD's figures that the card gives. */
void card_read(const Card *card, strand_hud_def *hud);
