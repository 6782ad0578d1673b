/* Small pictures of each scene's start, middle and end, for the contact sheet and the report.
 *
 * A scene's middle is known only once it is over. A run repeats exactly, so a second world goes
 * ahead unseen and finds the times. */
#pragma once

#include "cli/session.h"
#include "record/timeline.h"
#include "render/picture.h"

typedef enum Moment { MOMENT_START, MOMENT_MIDDLE, MOMENT_END, MOMENT_COUNT } Moment;

typedef struct Still {
    int64_t step;
    Picture picture; /* Without pixels until it is taken, or if nobody wants it. */
} Still;

/* A scene's first run, or the whole run if no scene plays in it. */
typedef struct Strip {
    Take take;
    Still stills[MOMENT_COUNT];
} Strip;

struct Storyboard {
    ARRAY(Strip) strips;
    int width, height; /* of a still */
    int reduction;     /* how many times smaller than --size that is */
    bool all_moments;  /* Otherwise a scene gets only its middle. */
    bool planned;
    Picture frame;
};

/* Gives the session a storyboard and a renderer, if it has none yet. */
Status storyboard_open(Session *session, bool all_moments, Error *error);

/* At the beginning and after each step. Calling it again at the same step does nothing. */
Status storyboard_follow(Session *session, Error *error);

/* Accepts NULL. */
void storyboard_destroy(Storyboard *board);
