/* Heights on a square grid, interpolated bilinearly, with the edge going on without end. */
#pragma once

#include "base/error.h"
#include "base/vec.h"

#include <strand/ground.h>

/* m: no height lies farther from zero. */
#define HEIGHT_REACH 1e5

#define LEAST_SPACING 0.001 /* m */
#define WIDEST_SPACING 1000.0

/* All zeros is the plane z = 0. */
typedef struct HeightMap {
    int32_t columns, rows;
    double x, y, spacing; /* of the first sample */
    double lowest, highest;
    float *heights; /* row by row towards +X and +Y */
} HeightMap;

/* A place among the four samples around it. */
typedef struct MapCell {
    size_t corners[4]; /* south-west, south-east, north-west, north-east */
    double u, v;       /* from 0 to 1 towards +X and +Y */
    double du, dv;     /* their change per metre, which is 0 off the map */
} MapCell;

/* A value and its change per metre along X and Y. */
typedef struct Slope {
    double value, x, y;
} Slope;

/* Samples from the first to the last, inclusive. */
typedef struct MapRange {
    int32_t first_column, last_column, first_row, last_row;
} MapRange;

typedef struct Area {
    double west, east, south, north;
} Area;

/* Refuses a size that no map may have. The heights are not set. */
Status height_map_allocate(HeightMap *map, int64_t columns, int64_t rows, Error *error);

static inline size_t height_map_size(const HeightMap *map)
{
    return (size_t)map->columns * (size_t)map->rows;
}

/* Row `index` of a file that begins in the north. */
static inline float *height_map_row_from_top(const HeightMap *map, size_t index)
{
    return map->heights + ((size_t)map->rows - 1 - index) * (size_t)map->columns;
}

/* These two need a map that is not the plane. */
MapCell height_map_cell(const HeightMap *map, double x, double y);
MapRange height_map_range(const HeightMap *map, Area area);

Slope height_map_slope(const HeightMap *map, double x, double y);

static inline Slope cell_interpolate(const MapCell *cell, const double values[4])
{
    const double south = lerp(values[0], values[1], cell->u);
    const double north = lerp(values[2], values[3], cell->u);
    const Slope slope = {lerp(south, north, cell->v),
                         lerp(values[1] - values[0], values[3] - values[2], cell->v) * cell->du,
                         (north - south) * cell->dv};
    return slope;
}

static inline Slope cell_slope(const HeightMap *map, const MapCell *cell)
{
    const double heights[4] = {map->heights[cell->corners[0]], map->heights[cell->corners[1]],
                               map->heights[cell->corners[2]], map->heights[cell->corners[3]]};
    return cell_interpolate(cell, heights);
}

static inline Vec3 slope_normal(Slope slope)
{
    return vec_unit(vec3(-slope.x, -slope.y, 1.0));
}
