/* A show: all that a picture of a world needs, as plain data for any renderer.
 *
 *     strand_show_update(show, &error);                               once in each frame
 *     strand_show_camera(show, strand_show_view(show), &camera);      show_camera.h
 *     strand_show_gather(show, &camera, width, height, &list, &error);  show_draw.h
 *     strand_show_lights(show, &lights); ...                          show_effects.h
 *     strand_show_hud(show, &hud, &items, &count, &error);            show_hud.h
 *
 * A show only reads its world, so it changes no bit of the physics. Ground, sea and sky are drawn
 * from ground.h and weather.h.
 */
#ifndef STRAND_SHOW_H
#define STRAND_SHOW_H

#include <strand/types.h>

STRAND_BEGIN

typedef struct strand_show strand_show;

/* Decides how soon models turn coarse, how far plants are seen, and how many particles fly. */
typedef enum strand_quality {
    STRAND_QUALITY_LOW = 0,
    STRAND_QUALITY_MEDIUM,
    STRAND_QUALITY_HIGH
} strand_quality;

typedef struct strand_show_def {
    uint32_t size;
    int32_t quality; /* strand_quality */
} strand_show_def;

STRAND_API const strand_schema *strand_show_schema(void);

/* Create it once the world has its vehicles, craft and figures, and destroy it before the world.
 * Obstacles and props may come and go later. `def` may be NULL. The show starts out updated. */
STRAND_API strand_status strand_show_create(strand_world *world, const strand_show_def *def,
                                            strand_show **show, strand_error *error);
STRAND_API void strand_show_destroy(strand_show *show);

STRAND_API strand_status strand_show_set_quality(strand_show *show, int32_t quality,
                                                 strand_error *error);

/* Brings the show to strand_world_drawn_time. No other clock is read, so a slow machine makes the
 * same film. Whatever the show has handed out holds until the next update.
 *
 * An update is cheap, because models are posed only when they are gathered. While no
 * pictures are taken, keep updating about 30 times in a simulated second: tracks, wakes and spray
 * only know what updates have seen. After a longer gap, a reset or a restore the cameras cut to
 * their places and the spray starts anew. */
STRAND_API strand_status strand_show_update(strand_show *show, strand_error *error);

STRAND_END

#include <strand/show_camera.h>
#include <strand/show_draw.h>
#include <strand/show_effects.h>
#include <strand/show_hud.h>

#endif
