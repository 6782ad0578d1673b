/* The channels and paths of a whole run, in a memory that doesn't grow with its length. */
#pragma once

#include "cli/session.h"

enum { BUCKETS = 2048, PANEL_LINES = 4 };

/* A run is cut into buckets of steps, and neighbours merge when all are full. Each keeps its lowest
 * and its highest value, the earlier one first, so no peak is lost. */
typedef struct Trace {
    strand_channel channel;
    int panel; /* Traces that share a plot follow each other. */
    double times[2 * BUCKETS], values[2 * BUCKETS];
} Trace;

/* Where a vehicle or a craft was at the end of each bucket. */
typedef struct Trail {
    const char *name;
    strand_channel channels[2];
    double x[BUCKETS + 1], y[BUCKETS + 1]; /* The first is its start. */
} Trail;

/* Starts as `{0}`. */
typedef struct Traces {
    ARRAY(Trace) traces;
    ARRAY(Trail) trails;
    int panel_count;
    size_t count;         /* buckets in use */
    int64_t width, steps; /* in a full bucket, and in the last one */
} Traces;

/* Those of --channels, each in a plot of its own; or else the telling ones of each thing. */
Status traces_choose(Traces *traces, const Session *session, Error *error);

/* At the beginning and after each step. */
void traces_follow(Traces *traces, const strand_world *world);

void traces_free(Traces *traces);
