/* The last two minutes of a world, to rewind to. Saves share the soil's tiles, so they are cheap.
 */
#pragma once

#include "base/error.h"

#include <strand/save.h>

enum { HISTORY_SAVES = 240 };

/* Starts as `{0}`. */
typedef struct History {
    strand_save *saves[HISTORY_SAVES]; /* the oldest first */
    int count;
} History;

/* After each frame's steps, so that no save holds an input that has not acted yet. It keeps one
 * for every half second. */
Status history_note(History *history, strand_world *world, Error *error);

/* Goes back at least so many seconds, or as far as it can, and forgets what came after. */
Status history_rewind(History *history, strand_world *world, double seconds, Error *error);

void history_clear(History *history);
