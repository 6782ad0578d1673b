/* Worlds to show, and ways to look at what a show hands out. */
#pragma once

#include "support/seaside.h"

#include <strand/ground.h>
#include <strand/show.h>
#include <strand/vehicle.h>

#define FRAME 0.02 /* s */

typedef struct Theatre {
    strand_world *world;
    strand_show *show;
} Theatre;

/* `ground` may be NULL for the hard plane. */
strand_world *world_on(const strand_ground_def *ground);
void add_car(strand_world *world, const char *preset, double x, double y, double speed);
void add_sea(strand_world *world, double level, double swell);
void place_car(strand_world *world, double x, double y, double heading_deg, double speed);

/* Adds the director, and takes the world over. */
Theatre theatre_open(strand_world *world);
void theatre_close(Theatre theatre);

void next_frame(Theatre theatre);
void play(Theatre theatre, double seconds);

strand_camera camera_of(Theatre theatre, strand_view view);
strand_draw_list gather_all(Theatre theatre);
strand_draw_list gather_view(Theatre theatre, strand_view view, int width, int height);

/* Whether the point lies within a picture of 16 by 9. */
bool is_in_picture(const strand_camera *camera, Vec3 point);

typedef struct Drawn {
    const strand_model *model; /* NULL if there is no such instance */
    strand_instance instance;
} Drawn;

/* The instance of that number among those whose model has that name. */
Drawn find_drawn(Theatre theatre, strand_draw_list list, const char *name, uint32_t number);

/* In the world. */
Vec3 drawn_vertex(Drawn drawn, uint32_t vertex);
Vec3 lowest_vertex(Drawn drawn);

Vec3 point_of(const float coordinates[3]);
uint64_t count_triangles(Theatre theatre, strand_draw_list list);
