/* Droplets on the first vehicle's windscreen. */
#pragma once

#include "base/random.h"
#include "show/cast.h"

#include <strand/show.h>

enum { MOST_DROPLETS = 400 };

/* A triangle of the windscreen, in the chassis' frame. */
typedef struct Pane {
    Vec3 corners[3];
    double area_so_far; /* m², with this one */
} Pane;

typedef struct Droplet {
    Vec3 place; /* in the chassis' frame */
    double age, life;
} Droplet;

typedef struct Droplets {
    ARRAY(Pane) panes;
    bool surveyed; /* The chassis' meshes have been searched for a windscreen. */
    Random random;
    size_t count;
    Droplet droplets[MOST_DROPLETS];
    strand_droplet shown[MOST_DROPLETS];
} Droplets;

Status droplets_update(Droplets *droplets, const Cast *cast, Error *error);
void droplets_free(Droplets *droplets);
