#include "play/history.h"

#include <strand/world.h>
#include <string.h>

static double latest_time(const History *history)
{
    return strand_save_time(history->saves[history->count - 1]);
}

Status history_note(History *history, strand_world *world, Error *error)
{
    const double interval = 0.5; /* s */
    if (history->count > 0 && strand_world_time(world) < latest_time(history) + interval) {
        return STRAND_OK;
    }
    if (history->count == HISTORY_SAVES) {
        strand_save_destroy(history->saves[0]);
        memmove((void *)history->saves, (const void *)(history->saves + 1),
                (size_t)--history->count * sizeof(strand_save *));
    }
    TRY(strand_world_save(world, &history->saves[history->count], error));
    history->count++;
    return STRAND_OK;
}

Status history_rewind(History *history, strand_world *world, double seconds, Error *error)
{
    while (history->count > 1 && latest_time(history) > strand_world_time(world) - seconds) {
        strand_save_destroy(history->saves[--history->count]);
    }
    return history->count > 0
               ? strand_world_restore(world, history->saves[history->count - 1], error)
               : STRAND_OK;
}

void history_clear(History *history)
{
    while (history->count > 0) {
        strand_save_destroy(history->saves[--history->count]);
    }
}
