/* A world with a show and a renderer, for tests that look at real pixels. */
#pragma once

#include "render/renderer.h"
#include "support/check.h"

#include <strand/scenario.h>

typedef struct Studio {
    strand_scenario *scenario; /* or NULL */
    strand_world *world;
    strand_show *show;
    Renderer *renderer;
    strand_camera camera; /* of the last picture */
    Picture picture;
} Studio;

/* From a scenario's text. All studios of a test program share one context. */
Studio studio_open(const char *lua, Quality quality);

/* The studio then owns the world. */
Studio studio_open_world(strand_world *world, Quality quality);
void studio_close(Studio *studio);

/* Steps the world, and updates the show as a host would. */
void studio_run(Studio *studio, double seconds);

/* Takes a picture without the HUD. `fov` is in radians. */
void studio_shoot(Studio *studio, Vec3 eye, Vec3 target, double fov, int width, int height);

/* What the last picture shows at a pixel. Fails the test for the sky. */
Vec3 studio_pick(const Studio *studio, int x, int y);

typedef struct Pixel {
    int x, y;
} Pixel;

/* Where a point of the world falls in the last picture. Fails the test if it is outside. */
Pixel studio_pixel_of(const Studio *studio, Vec3 point);

/* The mean sRGB colour, from 0 to 1, of the pixels within `reach` of one. */
Vec3 studio_color(const Studio *studio, Pixel pixel, int reach);
double studio_brightness(const Studio *studio, Pixel pixel, int reach);
