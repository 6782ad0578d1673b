/* The rectangle of nodes around one wheel, while that wheel is worked on. */
#pragma once

#include "ground/ground.h"
#include "ground/height_map.h"
#include "ground/nodes/nodes.h"

/* Soil slides within this many rings of nodes around a wheel's patch. */
enum { EROSION_RINGS = 5 };

typedef struct WindowTile {
    Tile *tile; /* NULL where there is none */
    bool settled;
} WindowTile;

/* Starts as `{0}`. Nothing in it outlasts a wheel's turn but its memory. */
typedef struct Window {
    Vec3 centre;
    int32_t first_column; /* tile */
    int64_t first_row;    /* node */
    int32_t rows;
    int32_t size; /* strips, in whole blocks for `window_spread` */
    Sheets sheets;
    RowBits *spare;
    Strip *strips; /* two lists, each with room for all */
    Strip *chosen;
    WindowTile *tiles;
    void *memory;
    int32_t capacity;
} Window;

/* Makes room for a wheel of that diameter, so that steps need not. */
bool window_reserve(Window *window, double diameter, double grid);
void window_free(Window *window);

/* Lays the window over an area and its rings, with no nodes marked. False if memory runs out. */
bool window_open(Window *window, Vec3 centre, Area area, double grid);

/* Lists the strips that have nodes in `marks`, with the soft ones of those as their `nodes`. Their
 * tiles are made writable; missing ones are made if `create`. Returns their number. */
size_t window_list(Ground *ground, const RowBits *marks, bool create, Strip *strips);

/* A straight band through the window's centre. */
typedef struct Band {
    double lean;       /* m along X for each along Y */
    double half_width; /* m along X */
} Band;

/* Marks the nodes of the window's area that lie in the band. */
void window_mark(const Window *window, Area area, Band band, double grid, RowBits *marks);

/* Marks the nodes of `from` and their four neighbours. */
void window_spread(const Window *window, const RowBits *restrict from, RowBits *restrict to);

/* Marks the nodes of `from` that are not in `without`. */
void window_subtract(const Window *window, const RowBits *restrict from,
                     const RowBits *restrict without, RowBits *restrict to);
