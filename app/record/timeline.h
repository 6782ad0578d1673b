/* When each scene of a run began and ended. */
#pragma once

#include "base/array.h"
#include "base/error.h"

#include <strand/scenario.h>

/* One run of one scene. */
typedef struct Take {
    char name[STRAND_NAME_SIZE];
    char cause[2 * STRAND_NAME_SIZE];
    int32_t scene;
    double start, end; /* s; one that still runs ends at the timeline's `end` */
    bool running;
    bool fell_back;
} Take;

/* Starts as `{0}`. Release `takes.items` with `free`. */
typedef struct Timeline {
    ARRAY(Take) takes; /* by their starts */
    double start, end; /* s */
    uint64_t cursor;
} Timeline;

/* Scenes that are running already begin now. */
Status timeline_begin(Timeline *timeline, strand_scenario *scenario, Error *error);

/* After each step. */
Status timeline_follow(Timeline *timeline, strand_scenario *scenario, Error *error);
