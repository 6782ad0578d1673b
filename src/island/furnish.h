/* What stands on the island's ground, once the world has it. */
#pragma once

#include "base/error.h"
#include "island/relief.h"

#include <strand/obstacle.h>

Status island_add_jetty(strand_world *world, Error *error);
Status island_add_rocks(strand_world *world, const Relief *relief, Error *error);
Status island_add_plants(strand_world *world, const Relief *relief, Error *error);

/* The ground's height there. */
double island_floor(const strand_world *world, double x, double y);

/* Adds a prop, and gives the settings of an unseen obstacle that would stand in its place. */
Status island_add_prop(strand_world *world, strand_prop_def prop, Error *error);
strand_obstacle_def island_solid(const strand_prop_def *prop, strand_shape shape,
                                 strand_surface surface);
