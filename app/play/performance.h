/* Where the frames' time goes: for the HUD, and for --perf-log. */
#pragma once

#include "cli/output.h"
#include "play/card.h"
#include "render/renderer.h"

/* A frame's parts outside the renderer. */
typedef enum Part { PART_INPUT, PART_PHYSICS, PART_SHOW, PART_PICTURE, PART_SWAP, PART_COUNT } Part;

typedef struct FrameCost {
    double time;  /* s: the world's */
    double whole; /* s on the wall clock, as are the parts */
    double parts[PART_COUNT];
    const RenderStats *render;
    bool screenshot;
} FrameCost;

typedef struct Tally {
    double sum, most; /* ms */
    int count;
} Tally;

/* Starts as `{0}`. */
typedef struct Performance {
    Output log; /* Nothing is logged while it is not open. */
    Card card;
    Tally frame, gpu, physics; /* of the present second */
    strand_hud_def figures;    /* of the last one */
    bool has_figures;
} Performance;

Status performance_note(Performance *performance, const FrameCost *cost, Error *error);

/* Fills in the last second's means, and the card's figures. */
void performance_show(const Performance *performance, strand_hud_def *hud);

Status performance_close(Performance *performance, Error *error);
