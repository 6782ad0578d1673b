/* A beach ball and a pufferfish, both of radius 1 about the origin. */
#pragma once

#include "show/model/shape.h"

void model_ball(Shape *shape);

/* It faces +X. `puff` runs from 0 to 1, and `stroke` is its fins' phase in rad. */
void model_pufferfish(Shape *shape, double puff, double stroke);
