/* A world with a show and a renderer, for tests that look at real pixels. */
#pragma once

#include "render/renderer.h"
#include "support/check.h"

#include <strand/scenario.h>

typedef struct Booth {
    strand_scenario *scenario; /* or NULL */
    strand_world *world;
    strand_show *show;
    Renderer *renderer;
    strand_camera camera; /* of the last picture */
    Picture picture;
} Booth;

/* All booths of a test program share it. */
Context *booth_context(void);

/* From a scenario's text. */
Booth booth_open(const char *lua, Quality quality);

/* The booth then owns the world. */
Booth booth_open_world(strand_world *world, Quality quality);
void booth_close(Booth *booth);

/* Steps the world, and updates the show as a host would. */
void booth_run(Booth *booth, double seconds);

/* Takes a picture without the HUD. `fov` is in radians. */
void booth_shoot(Booth *booth, Vec3 eye, Vec3 target, double fov, int width, int height);

/* What the last picture shows at a pixel. Fails the test for the sky. */
Vec3 booth_pick(const Booth *booth, int x, int y);

typedef struct Pixel {
    int x, y;
} Pixel;

/* Where a point of the world falls in the last picture. Fails the test if it is outside. */
Pixel booth_pixel_of(const Booth *booth, Vec3 point);

/* The mean sRGB colour, from 0 to 1, of the pixels within `reach` of one. */
Vec3 booth_color(const Booth *booth, Pixel pixel, int reach);
double booth_brightness(const Booth *booth, Pixel pixel, int reach);
