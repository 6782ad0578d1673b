/* Events: things that happen at one step. Each reader polls with a cursor of its own:
 *
 *     uint64_t cursor = 0;
 *     for (const strand_event *event; (event = strand_event_next(world, &cursor));) { ... }
 */
#ifndef STRAND_EVENT_H
#define STRAND_EVENT_H

#include <strand/types.h>

STRAND_BEGIN

/* A world remembers this many events. Poll before more than that have happened. */
#define STRAND_EVENT_BACKLOG 1024

typedef struct strand_event {
    double time;                 /* s */
    char type[STRAND_NAME_SIZE]; /* such as "shift" or "scene_start" */
    char name[STRAND_NAME_SIZE]; /* to whom it happened: "car", "car.wheel0", a scene */
    char cause[STRAND_NAME_SIZE * 2];
    double value;  /* The type says what it means. */
    bool fallback; /* Of a scene: its condition never came true. */
} strand_event;

/* The oldest remembered event at or after the cursor, which moves past it; NULL if there is none.
 * The pointer holds until the next step. Resets and restores don't disturb cursors. */
STRAND_API const strand_event *strand_event_next(const strand_world *world, uint64_t *cursor);

/* A cursor that skips all that has happened so far. */
STRAND_API uint64_t strand_event_cursor(const strand_world *world);

/* A type of event that the library emits, and what its fields hold. Unused ones are "". */
typedef struct strand_event_type {
    const char *type;
    const char *name; /* the kind of thing that is named */
    const char *cause;
    const char *value;
    const char *meaning;
} strand_event_type;

/* NULL past the last one. */
STRAND_API const strand_event_type *strand_event_type_list(int32_t index);

/* Adds an event of the host's own, at the present time. `cause` may be NULL. A scenario that waits
 * for it lists its type in `host_events`. */
STRAND_API strand_status strand_event_emit(strand_world *world, const char *type, const char *name,
                                           const char *cause, double value, bool fallback,
                                           strand_error *error);

STRAND_END
#endif
