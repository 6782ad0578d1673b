/* The loops over the soil's nodes: scalar, AVX2 and AVX-512, with the same bits.
 *
 * They work on strips: the 16 nodes of one row of a tile. Lengths are measured from the wheel's
 * centre, so single precision is ample anywhere in the world. Sums are kept apart for each of a
 * strip's 16 places, which makes their order independent of the vectors' width.
 */
#pragma once

#include "base/cpu.h"
#include "ground/tiles.h"

typedef struct Strip {
    Tile *tile;
    int32_t row;                      /* in the tile */
    int32_t index;                    /* in the sheets */
    float x, y;                       /* of its first node */
    float datum;                      /* the tile's */
    RowBits nodes;                    /* those that take part */
    RowBits east, west, north, south; /* in erosion, those of them whose neighbour does too */
} Strip;

/* Working values for a rectangle of strips, row by row. Each array has a row and more to spare at
 * both ends, so that every strip has neighbours. */
typedef struct Sheets {
    int32_t columns;  /* strips in a row */
    float *underside; /* of the wheel, above the nodes in `shaded` */
    float *level;     /* of the soil */
    float *room;      /* by how much a node can rise */
    float *from_east; /* what slides to a node in one round of erosion */
    float *from_north;
    RowBits *shaded;  /* nodes with the wheel above them or in them */
    RowBits *touched; /* nodes with the wheel in them */
    RowBits *rim;     /* the nodes next to those */
    RowBits *crest;   /* where soil heaves up */
    RowBits *loose;   /* nodes that can erode, the rim included */
} Sheets;

typedef struct Cylinder {
    float axis_x, axis_y, axis_z; /* with z above 0 */
    float radius, half_width;
    float grid;
} Cylinder;

/* One soil's law for one wheel in one step. */
typedef struct NodeLaw {
    float velocity[3], spin[3];
    float grid, step;
    float modulus, exponent, stiffness, damping;
    float cohesion, tan_friction, inverse_janosi;
    float stick_spring; /* Pa that one step at 1 m/s adds to a sticking node's shear */
    float stick_damper; /* Pa s/m */
} NodeLaw;

typedef enum NodeSum {
    SUM_FORCE_X, /* Forces and torques are per unit of a node's area in plan. */
    SUM_FORCE_Y,
    SUM_FORCE_Z,
    SUM_TORQUE_X,
    SUM_TORQUE_Y,
    SUM_TORQUE_Z,
    SUM_LOAD,
    SUM_DISPLACED, /* m: by how much the nodes went down for good */
    SUM_SWEPT,     /* m of spoil */
    SUM_COUNT
} NodeSum;

typedef struct NodeSums {
    float sums[SUM_COUNT][TILE_SIDE];
    float deepest[TILE_SIDE];
} NodeSums;

typedef struct NodeLoops {
    /* Sets `underside`, `shaded` and `touched`. */
    void (*find)(const Cylinder *cylinder, const Strip *strips, size_t count, const Sheets *sheets);

    /* Applies the law to touched nodes, and adds to the sums. */
    void (*press)(const NodeLaw *law, const Strip *strips, size_t count, const Sheets *sheets,
                  NodeSums *sums);

    /* Raises each node of the rim by `rise`, as far as it fits under the wheel, and sets `level`
     * and `room`. Sums what they took in `taken`. */
    void (*heap)(float rise, const Strip *strips, size_t count, const Sheets *sheets,
                 float taken[TILE_SIDE]);

    /* Raises each node of the crest by `rise`, lets loose nodes slide down steps of more than
     * `steepest`, and writes the levels back to the tiles. */
    void (*erode)(float rise, float steepest, Strip *strips, size_t count, const Sheets *sheets);
} NodeLoops;

extern const NodeLoops node_loops_scalar;
#if CPU_HAS_VECTORS
extern const NodeLoops node_loops_avx2;
extern const NodeLoops node_loops_avx512;
#endif

static inline const NodeLoops *node_loops(CpuLevel level)
{
#if CPU_HAS_VECTORS
    if (level != CPU_SCALAR) {
        return level == CPU_AVX2 ? &node_loops_avx2 : &node_loops_avx512;
    }
#endif
    (void)level;
    return &node_loops_scalar;
}

static inline double strip_sum(const float values[TILE_SIDE])
{
    double quarters[4];
    for (int i = 0; i < 4; i++) {
        quarters[i] = (values[i] + values[i + 4]) + (values[i + 8] + values[i + 12]);
    }
    return (quarters[0] + quarters[1]) + (quarters[2] + quarters[3]);
}

static inline int count_nodes(RowBits nodes)
{
    unsigned sums = nodes - (nodes >> 1U & 0x5555U);
    sums = (sums & 0x3333U) + (sums >> 2U & 0x3333U);
    sums = (sums + (sums >> 4U)) & 0x0F0FU;
    return (int)((sums + (sums >> 8U)) & 0x1FU);
}
