/* A progress bar on standard error, if that is a terminal. */
#pragma once

#include <stdbool.h>

typedef struct Progress {
    bool on;
    double began, drawn; /* s on the wall clock */
    double from;         /* s of simulated time */
} Progress;

Progress progress_start(double time);

/* `end` is infinite if it is unknown. It draws ten times a second at most. */
void progress_show(Progress *progress, double time, double end, const char *label);

/* Leaves the line empty. */
void progress_clear(Progress *progress);
