/* Staging figures: people, balls and fish. They go where they are sent and push nothing, but
 * autopilots stop for people and balls.
 *
 * Their channels are `x`, `y`, `z` (a person's feet, or the centre), `yaw`, `speed`, `travelled`,
 * `moving`, `since_throw`, and the inputs `visible` and `puff`.
 */
#ifndef STRAND_FIGURE_H
#define STRAND_FIGURE_H

#include <strand/types.h>

STRAND_BEGIN

typedef enum strand_figure_kind {
    STRAND_FIGURE_PERSON = 0,
    STRAND_FIGURE_BALL,
    STRAND_FIGURE_FISH
} strand_figure_kind;

typedef struct strand_figure_def {
    uint32_t size;
    const char *name;
    int32_t kind;         /* strand_figure_kind */
    strand_vec3 position; /* A person stands on the ground, whatever z says. */
    double heading_deg;
    double radius; /* m */
    bool visible;
    const char *plays_with; /* A ball's players, as "anna,ben": they throw it to each other. */
} strand_figure_def;

/* Where a figure goes next. A person runs, a fish swims, and a ball is thrown and rolls out. */
typedef struct strand_errand_def {
    uint32_t size;
    strand_vec3 to;          /* From `relative_to`, if that is given. */
    const char *relative_to; /* A body or a figure, which is followed as it moves; or NULL. */
    double speed;            /* m/s over the ground */
    double circle;           /* m: a fish circles its goal at this distance; 0 to stop there. */
    bool at_once;            /* It appears there instead of travelling. */
} strand_errand_def;

STRAND_API const strand_schema *strand_figure_schema(void);
STRAND_API const strand_schema *strand_errand_schema(void);

STRAND_API strand_status strand_figure_add(strand_world *world, const strand_figure_def *def,
                                           strand_id *figure, strand_error *error);
STRAND_API strand_status strand_figure_send(strand_world *world, strand_id figure,
                                            const strand_errand_def *def, strand_error *error);

/* Its settings, or NULL for a stale id. */
STRAND_API const strand_figure_def *strand_figure_settings(const strand_world *world,
                                                           strand_id figure);

STRAND_END
#endif
