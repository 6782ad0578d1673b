/* Draws a world as its show presents it. It reads both and changes neither.
 *
 *     context_open, renderer_create
 *     each frame: update the show, renderer_draw, then renderer_present or renderer_read
 */
#pragma once

#include "render/context.h"
#include "render/picture.h"

#include <strand/show.h>

typedef struct Renderer Renderer;

/* QUALITY_AUTO is high on a graphics card, medium on a processor's own graphics and low in
 * software. Without a window it is high, since pictures can wait. */
typedef enum Quality { QUALITY_AUTO, QUALITY_LOW, QUALITY_MEDIUM, QUALITY_HIGH } Quality;

/* "auto", "low", "medium", "high", NULL. */
extern const char *const QUALITY_LABELS[];

typedef struct Frame {
    int width, height; /* pixels */
    /* NULL draws no HUD and no insets. Its width and height are taken from here. */
    const strand_hud_def *hud;
    const strand_camera *camera; /* NULL for the show's main view */
} Frame;

typedef enum RenderSection {
    SECTION_UPLOAD,
    SECTION_SKY,
    SECTION_SHADOWS,
    SECTION_GROUND,
    SECTION_THINGS,
    SECTION_SEA,
    SECTION_SPRAY,
    SECTION_FINISH,
    SECTION_DROPLETS,
    SECTION_HUD,
    SECTION_COUNT
} RenderSection;

/* "upload", "sky" and so on, then NULL. */
extern const char *const SECTION_LABELS[];

/* Of the last frame, over all its views. */
typedef struct RenderStats {
    int views;
    int draw_calls;
    int64_t triangles;
    double gpu_time;                /* s, a few frames late; NaN where there is no graphics card */
    double sections[SECTION_COUNT]; /* s on the calling thread */
} RenderStats;

/* Sets the show's quality to its own. The world and the show must outlive the renderer, and the
 * renderer must go before the context. */
Status renderer_create(Context *context, Quality quality, const strand_world *world,
                       strand_show *show, Renderer **renderer, Error *error);
void renderer_destroy(Renderer *renderer);

/* Never QUALITY_AUTO. */
Quality renderer_quality(const Renderer *renderer);

/* Draws the show's main view, its insets and its HUD, offscreen. */
Status renderer_draw(Renderer *renderer, const Frame *frame, Error *error);

/* Copies the last frame into the window; `context_swap` then shows it. */
void renderer_present(Renderer *renderer);

/* Copies the last frame into `picture`, which is resized to fit. */
Status renderer_read(Renderer *renderer, Picture *picture, Error *error);

/* The point of the world that the last frame's main view shows at a pixel, counted from the top
 * left. False for the sky. */
bool renderer_pick(Renderer *renderer, int x, int y, strand_vec3 *point);

const RenderStats *renderer_stats(const Renderer *renderer);
