/* The ground as squares of a quadtree, each sampled into a layer of a texture when a view needs it.
 *
 * A patch of level 0 has one texel for each of the map's samples; each level up doubles the side.
 * Smaller patches share their ancestor's base layer, and may have a layer of ruts of their own.
 */
#pragma once

#include "base/vec.h"
#include "render/gl.h"

#include <strand/ground.h>

enum {
    PATCH_CELLS = 64,
    PATCH_TEXELS = PATCH_CELLS + 1, /* Neighbours share their edges. */
    PATCH_LAYERS = 768
};

typedef struct Square {
    int32_t level, column, row;
} Square;

/* Where the quadtree lies. */
typedef struct Lattice {
    double x, y;    /* m: the corner of column 0 and row 0 */
    double spacing; /* m between the texels of level 0 */
} Lattice;

static inline double square_side(Lattice lattice, int level)
{
    return ldexp(lattice.spacing * PATCH_CELLS, level);
}

static inline Vec3 square_corner(Lattice lattice, Square square)
{
    const double side = square_side(lattice, square.level);
    return vec3(lattice.x + square.column * side, lattice.y + square.row * side, 0);
}

static inline Square square_at(Lattice lattice, int level, double x, double y)
{
    const double side = square_side(lattice, level);
    return (Square){level, (int32_t)clamp(floor((x - lattice.x) / side), -1e9, 1e9),
                    (int32_t)clamp(floor((y - lattice.y) / side), -1e9, 1e9)};
}

static inline bool square_same(Square a, Square b)
{
    return a.level == b.level && a.column == b.column && a.row == b.row;
}

/* Which square each layer of a texture holds. Starts as `{0}`. */
typedef struct Layers {
    Square squares[PATCH_LAYERS];
    uint64_t used[PATCH_LAYERS]; /* when it was last asked for */
    int count;
    uint64_t clock;
} Layers;

/* The square's layer. If it had none it gets the longest unused one, and `*fresh` is set. */
int layers_claim(Layers *layers, Square square, bool *fresh);

void upload_layer(GLuint texture, int layer, GLenum format, GLenum type, const void *texels);

/* A value within ±4 as its root, which spends a byte's steps on small values, where they would
 * show. Bytes are what llvmpipe filters fastest. */
static inline uint8_t root_byte(float value)
{
    const float root = sqrtf((float)lesser(0.25F * fabsf(value), 1.0));
    return (uint8_t)(127.5F + copysignf(127.0F * root, value));
}

enum { PATCH_BLOCKS = 8 };

/* What is known of a block of a base layer without its texels. */
typedef struct Relief {
    float low, high; /* m */
    float bend;      /* m: the largest second difference between texels */
    bool sandy;      /* There is nothing but sand, and no cliff. */
} Relief;

typedef struct BasePatch {
    Relief blocks[PATCH_BLOCKS][PATCH_BLOCKS];
} BasePatch;

/* The ground as it was before any wheel came. */
typedef struct Base {
    Lattice lattice;
    bool flat;
    GLuint heights; /* and how hollow the place is */
    GLuint shapes;  /* the roots of the two slopes; from wet to saturated; from snow to hard */
    GLuint covers;  /* grass, earth, rock, cobbles */
    Layers layers;
    BasePatch patches[PATCH_LAYERS];
} Base;

void base_create(Base *base, Gpu *gpu);

/* Forgets all layers. */
void base_reset(Base *base, const strand_ground_map *map);

/* The layer of a square of level 0 or more. */
int base_layer(Base *base, const strand_world *world, Square square);

/* Of the part of a layer that begins at (u, v) and is `share` wide, all from 0 to 1. */
Relief base_relief(const Base *base, int layer, double u, double v, double share);
