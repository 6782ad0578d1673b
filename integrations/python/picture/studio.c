/* The program's renderer, offscreen, for strand/_picture.py. That is its only caller: it keeps one
 * studio at a time, and makes every call from one thread. */
#include "render/renderer.h"

#include <stdlib.h>
#include <string.h>

typedef struct Offscreen {
    strand_show *show;
    Context *context;
    Renderer *renderer;
    Picture picture;
} Offscreen;

Status offscreen_open(strand_world *world, int32_t quality, Offscreen **studio, Error *error);
void offscreen_close(Offscreen *studio);

/* Writes `height` rows of `width` pixels, each red, green, blue and opacity. */
Status offscreen_draw(Offscreen *studio, int32_t view, bool instruments, int32_t width,
                      int32_t height, uint8_t *pixels, Error *error);

static Status equip(Offscreen *studio, strand_world *world, Quality quality, Error *error)
{
    TRY(strand_show_create(world, NULL, &studio->show, error));
    TRY(context_open(&(ContextDef){.window = false}, &studio->context, error));
    return renderer_create(studio->context, quality, world, studio->show, &studio->renderer, error);
}

Status offscreen_open(strand_world *world, int32_t quality, Offscreen **studio, Error *error)
{
    Offscreen *made = calloc(1, sizeof *made);
    if (!made) {
        return NO_MEMORY(error);
    }
    const Status status = equip(made, world, (Quality)(QUALITY_LOW + quality), error);
    if (status != STRAND_OK) {
        offscreen_close(made);
        return status;
    }
    *studio = made;
    return STRAND_OK;
}

void offscreen_close(Offscreen *studio)
{
    if (studio->renderer) {
        renderer_destroy(studio->renderer);
    }
    context_close(studio->context);
    strand_show_destroy(studio->show);
    picture_free(&studio->picture);
    free(studio);
}

Status offscreen_draw(Offscreen *studio, int32_t view, bool instruments, int32_t width,
                      int32_t height, uint8_t *pixels, Error *error)
{
    TRY(picture_check_size(width, height, error));
    TRY(strand_show_set_view(studio->show, view, error));
    TRY(strand_show_update(studio->show, error));
    strand_hud_def hud;
    strand_defaults(strand_hud_schema(), &hud, sizeof hud);
    const Frame frame = {.width = width, .height = height, .hud = instruments ? &hud : NULL};
    TRY(renderer_draw(studio->renderer, &frame, error));
    TRY(renderer_read(studio->renderer, &studio->picture, error));
    memcpy(pixels, studio->picture.pixels, (size_t)width * (size_t)height * 4);
    return STRAND_OK;
}
