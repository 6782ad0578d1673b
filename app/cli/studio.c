#include "cli/studio.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const Option studio_options[] = {
    {"shots", "DIR", "Write PNG pictures into this folder.", false},
    {"at", "S,S", "When to take them, in seconds after the beginning (at the end).", false},
    {"size", "WxH", "Of the pictures or the window (1280x720).", false},
    {"camera", "NAME", "Such as chase, driver, side, orbit, drone or canopy (the scenes choose).",
     false},
    {"quality", "LEVEL", "low, medium or high (auto: what suits the machine).", false},
    {"no-hud", NULL, "Leave out the instruments and insets.", false},
    {0},
};

static Status read_size(const Arguments *arguments, int *width, int *height, Error *error)
{
    enum { LONGEST = 9 }; /* digits */
    static const char digits[] = "0123456789";
    const char *given = argument_text(arguments, "size");
    const char *text = given ? given : "1280x720";
    const size_t first = strspn(text, digits);
    const size_t second =
        text[first] == 'x' || text[first] == 'X' ? strspn(text + first + 1, digits) : 0;
    if (first == 0 || first > LONGEST || second == 0 || second > LONGEST ||
        text[first + 1 + second]) {
        return BAD_INPUT(error, "--size: is \"%s\", but must be like 1280x720, each from %d to %d",
                         text, PICTURE_SIZE_MIN, PICTURE_SIZE_MAX);
    }
    *width = (int)strtol(text, NULL, 10);
    *height = (int)strtol(text + first + 1, NULL, 10);
    if (picture_check_size(*width, *height, error) != STRAND_OK) {
        error_locate(error, "--size");
        return STRAND_BAD_INPUT;
    }
    return STRAND_OK;
}

static Status read_options(const Arguments *arguments, Studio *studio, int *view, Error *error)
{
    *view = STRAND_VIEW_DIRECTED;
    studio->hud = !argument_text(arguments, "no-hud");
    TRY(read_size(arguments, &studio->width, &studio->height, error));
    TRY(argument_choice(arguments, "quality", QUALITY_LABELS, &studio->quality, error));
    return argument_choice(arguments, "camera", strand_view_labels(), view, error);
}

Status studio_check_options(const Arguments *arguments, Error *error)
{
    Studio studio = {0};
    int view = 0;
    return read_options(arguments, &studio, &view, error);
}

Status studio_open(Session *session, Error *error)
{
    if (session->studio) {
        return STRAND_OK;
    }
    Studio *studio = session->studio = calloc(1, sizeof *studio);
    if (!studio) {
        return NO_MEMORY(error);
    }
    studio->session = session;
    int view = 0;
    TRY(read_options(session->arguments, studio, &view, error));
    TRY(strand_show_create(session->world, NULL, &studio->show, error));
    if (strand_show_set_view(studio->show, view, error) != STRAND_OK) {
        error_locate(error, "--camera");
        return STRAND_BAD_INPUT;
    }
    return STRAND_OK;
}

Status studio_open_renderer(Session *session, Error *error)
{
    TRY(studio_open(session, error));
    Studio *studio = session->studio;
    if (studio->renderer) {
        return STRAND_OK;
    }
    const ContextDef def = {.window = session->windowed,
                            .title = "strand",
                            .width = studio->width,
                            .height = studio->height,
                            .fullscreen = argument_text(session->arguments, "fullscreen") != NULL};
    TRY(context_open(&def, &studio->context, error));
    return renderer_create(studio->context, (Quality)studio->quality, session->world, studio->show,
                           &studio->renderer, error);
}

void studio_destroy(Studio *studio)
{
    if (!studio) {
        return;
    }
    if (studio->renderer) {
        renderer_destroy(studio->renderer);
    }
    if (studio->context) {
        context_close(studio->context);
    }
    strand_show_destroy(studio->show);
    free(studio);
}

Status studio_update(Studio *studio, Error *error)
{
    studio->updated = strand_world_time(studio->session->world);
    return strand_show_update(studio->show, error);
}

Status studio_follow(Studio *studio, Error *error)
{
    const double interval = 1.0 / 32; /* s */
    const Session *session = studio->session;
    if (session->windowed || fabs(strand_world_time(session->world) - studio->updated) < interval) {
        return STRAND_OK;
    }
    return studio_update(studio, error);
}

strand_hud_def studio_hud(const Studio *studio)
{
    strand_hud_def hud;
    strand_defaults(strand_hud_schema(), &hud, sizeof hud);
    hud.instruments = hud.insets = studio->hud;
    hud.scene = strand_scenario_current_scene(studio->session->scenario);
    return hud;
}

Status studio_take_picture(Studio *studio, Picture *picture, Error *error)
{
    TRY(studio_update(studio, error));
    const strand_hud_def hud = studio_hud(studio);
    const Frame frame = {.width = studio->width, .height = studio->height, .hud = &hud};
    TRY(renderer_draw(studio->renderer, &frame, error));
    return renderer_read(studio->renderer, picture, error);
}
