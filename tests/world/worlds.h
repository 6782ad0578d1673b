/* Small worlds for the tests of this folder. */
#pragma once

#include "support/running.h"

#include <strand/obstacle.h>

/* A free obstacle of 1 m and 50 kg. */
strand_obstacle_def loose(const char *name, strand_shape shape, Vec3 position);
strand_id add_obstacle(strand_world *world, strand_obstacle_def def);
