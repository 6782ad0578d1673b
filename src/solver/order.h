/* The order of elimination: always the node whose neighbours have the fewest unknowns, which works
 * from a mechanism's leaves to its hub. */
#pragma once

#include "base/array.h"

#include <stdint.h>

typedef struct Vertex {
    int32_t size;
    int32_t position; /* in the order; the result */
    ARRAY(int32_t) neighbours;
} Vertex;

/* False when memory runs out. */
bool vertices_join(Vertex *vertices, int32_t a, int32_t b);

/* Orders the first `pivot_count` vertices; the others follow them as they are. Each vertex is left
 * with its later neighbours, fill included, sorted by position. False when memory runs out. */
bool vertices_order(Vertex *vertices, int32_t count, int32_t pivot_count);
