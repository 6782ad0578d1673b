/* Darkens vertices by how much of the sky their own model hides: a cabin, a wheel well. */
#pragma once

#include "show/model/shape.h"

enum { OCCLUDER_SIDE = 64 };

/* A shape as a grid of cubes. Each word is a row along X. */
typedef struct Occluder {
    Vec3 corner;
    double cell; /* m */
    uint64_t rows[OCCLUDER_SIDE][OCCLUDER_SIDE];
} Occluder;

/* The sphere must hold the shape. */
void occluder_fill(Occluder *occluder, const Shape *shape, Vec3 center, double radius);

void shape_occlude(Shape *shape, const Occluder *occluder);
