/* A staging figure: a person, a ball or a fish that goes where it is sent. */
#pragma once

#include "part/obstacles.h"

#include <strand/figure.h>

enum { MOST_PLAYERS = 8, NOBODY = -1 };

typedef struct Errand {
    Vec3 to;
    double speed;
    double circle;
    int32_t body;   /* that `to` counts from, or NOBODY */
    int32_t figure; /* the same, as its number among the site's hazards */
} Errand;

typedef struct FigureState {
    Hazard at;
    Errand errand;
    double yaw;
    double travelled;
    double moving;
    double since_throw;
    double visible;
    double puff;
    double flight_left; /* s until a thrown ball arrives */
    int32_t holder;     /* the player who has the ball, or NOBODY */
    int32_t catcher;    /* the player to whom it flies, or NOBODY */
} FigureState;

typedef struct Figure {
    strand_figure_def def;
    char name[STRAND_NAME_SIZE];
    char *plays_with;
    int32_t hazard; /* its number among the site's hazards */
    struct Figure *players[MOST_PLAYERS];
    int32_t player_count;
    FigureState state;
} Figure;

extern const PartType figure_type;

typedef struct FigurePlan {
    strand_figure_def def;
    Figure *players[MOST_PLAYERS];
    int32_t player_count;
} FigurePlan;

/* A PartBuilder, for a FigurePlan. */
Status figure_build(Site *site, const void *plan, void **part, Error *error);

void figure_send(Figure *figure, const Site *site, Errand errand, bool at_once);

/* A ball's part of that: it is thrown to `goal`, and goes on from there. */
void ball_throw(Figure *ball, const Site *site, Vec3 goal, double speed);
void ball_move(Figure *ball, Site *site);
