/* A session's show and renderer, in a window or offscreen. All outputs of a run share them. */
#pragma once

#include "cli/session.h"
#include "render/renderer.h"

#include <strand/show.h>

struct Studio {
    Session *session;
    strand_show *show;
    Context *context;   /* NULL until `studio_open_renderer` */
    Renderer *renderer; /* likewise */
    int width, height;  /* of pictures in pixels, or of the window in points */
    int quality;        /* a Quality */
    bool hud;
    double updated; /* s: the world's time at the show's last update */
};

/* --size, --camera, --quality and --no-hud, and the pictures' --shots and --at. */
extern const Option studio_options[];

/* Checks those options, whether or not anything is drawn. */
Status studio_check_options(const Arguments *arguments, Error *error);

/* Gives the session a studio with a show, if it has none yet. That needs no graphics. */
Status studio_open(Session *session, Error *error);

/* Gives it a renderer too, if it has none yet. */
Status studio_open_renderer(Session *session, Error *error);

/* Accepts NULL. */
void studio_destroy(Studio *studio);

/* Brings the show to the world's time. */
Status studio_update(Studio *studio, Error *error);

/* After each step: updates the show as often as it needs. A window does so for each frame. */
Status studio_follow(Studio *studio, Error *error);

/* The instruments' settings, without a host's timings. */
strand_hud_def studio_hud(const Studio *studio);

/* Updates the show, and draws the world as it is now. */
Status studio_take_picture(Studio *studio, Picture *picture, Error *error);
