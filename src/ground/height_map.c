#include "ground/height_map.h"

#include <stdlib.h>

Status height_map_allocate(HeightMap *map, int64_t columns, int64_t rows, Error *error)
{
    if (columns < 2 || rows < 2 || columns > STRAND_GROUND_MAP_SIDE ||
        rows > STRAND_GROUND_MAP_SIDE) {
        return BAD_INPUT(error, "has %lld x %lld samples, but each side must have from 2 to %d",
                         (long long)columns, (long long)rows, STRAND_GROUND_MAP_SIDE);
    }
    map->columns = (int32_t)columns;
    map->rows = (int32_t)rows;
    map->heights = malloc(height_map_size(map) * sizeof *map->heights);
    return map->heights ? STRAND_OK : NO_MEMORY(error);
}

/* The cell along one axis. NaN gives the first. */
static size_t locate(double samples, int32_t count, double *share, bool *inside)
{
    const double last = count - 1;
    const double held = clamp(samples, 0.0, last);
    const size_t index = (size_t)(int32_t)lesser(held, last - 1.0);
    *share = held - (double)index;
    *inside = held == samples;
    return index;
}

MapCell height_map_cell(const HeightMap *map, double x, double y)
{
    const double per_metre = 1.0 / map->spacing;
    const size_t columns = (size_t)map->columns;
    MapCell cell;
    bool inside = false;
    size_t first = locate((x - map->x) * per_metre, map->columns, &cell.u, &inside);
    cell.du = inside ? per_metre : 0.0;
    first += columns * locate((y - map->y) * per_metre, map->rows, &cell.v, &inside);
    cell.dv = inside ? per_metre : 0.0;
    cell.corners[0] = first;
    cell.corners[1] = first + 1;
    cell.corners[2] = first + columns;
    cell.corners[3] = first + columns + 1;
    return cell;
}

static int32_t cell_along(double from_first, double spacing, int32_t count)
{
    return (int32_t)clamp(from_first / spacing, 0.0, count - 2);
}

MapRange height_map_range(const HeightMap *map, Area area)
{
    return (MapRange){cell_along(area.west - map->x, map->spacing, map->columns),
                      cell_along(area.east - map->x, map->spacing, map->columns) + 1,
                      cell_along(area.south - map->y, map->spacing, map->rows),
                      cell_along(area.north - map->y, map->spacing, map->rows) + 1};
}

Slope height_map_slope(const HeightMap *map, double x, double y)
{
    if (!map->heights) {
        return (Slope){0};
    }
    const MapCell cell = height_map_cell(map, x, y);
    return cell_slope(map, &cell);
}
