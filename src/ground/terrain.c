#include "ground/terrain.h"

#include <stdlib.h>

/* At a distance d into the soil, the hard ground lies FLOOR_DIP · d² below the surface. */
#define FLOOR_DIP 0.05  /* 1/m */
#define FLOOR_REACH 4.0 /* m */

enum { FAR = UINT8_MAX };

/* One of the two sweeps of a chamfer distance transform: `way` is 1 or -1. */
static void sweep_distances(Terrain *terrain, int way)
{
    const int columns = terrain->map.columns;
    const int rows = terrain->map.rows;
    const int straight = terrain->distance_step;
    const int diagonal = (int)lround(straight * sqrt(2.0));
    uint8_t *at = terrain->distances + (way > 0 ? 0 : height_map_size(&terrain->map) - 1);
    for (ptrdiff_t row = 0, index = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++, index += way) {
            const ptrdiff_t before = index - way * columns;
            const int offers[] = {
                column > 0 ? at[index - way] + straight : FAR,
                row > 0 ? at[before] + straight : FAR,
                row > 0 && column > 0 ? at[before - way] + diagonal : FAR,
                row > 0 && column < columns - 1 ? at[before + way] + diagonal : FAR,
            };
            int least = at[index];
            for (size_t i = 0; i < COUNT_OF(offers); i++) {
                least = offers[i] < least ? offers[i] : least;
            }
            at[index] = (uint8_t)least;
        }
    }
}

Status terrain_finish(Terrain *terrain, Error *error)
{
    const size_t size = height_map_size(&terrain->map);
    size_t soft = 0;
    for (size_t i = 0; terrain->indices && i < size; i++) {
        soft += terrain->materials[terrain->indices[i]].soft;
    }
    terrain->any_soft = terrain->indices ? soft > 0 : terrain->materials[0].soft;
    if (soft == 0 || soft == size) {
        return STRAND_OK;
    }
    terrain->distances = malloc(size);
    if (!terrain->distances) {
        return NO_MEMORY(error);
    }
    const double spacing = terrain->map.spacing;
    terrain->distance_step = (int)greater(1.0, (FAR - 2) * spacing / (FLOOR_REACH + spacing));
    for (size_t i = 0; i < size; i++) {
        terrain->distances[i] = terrain->materials[terrain->indices[i]].soft ? FAR : 0;
    }
    sweep_distances(terrain, 1);
    sweep_distances(terrain, -1);
    return STRAND_OK;
}

void terrain_free(Terrain *terrain)
{
    free(terrain->map.heights);
    free(terrain->indices);
    free(terrain->distances);
}

static Slope distance_at(const Terrain *terrain, const MapCell *cell)
{
    const uint8_t *all = terrain->distances;
    const double corners[4] = {all[cell->corners[0]], all[cell->corners[1]], all[cell->corners[2]],
                               all[cell->corners[3]]};
    return cell_interpolate(cell, corners);
}

/* Soil begins halfway between a hard sample and a soft one. */
static double soil_edge(const Terrain *terrain)
{
    return 0.5 * terrain->distance_step;
}

/* Of the corners on the same side of the soil's edge as the place itself. */
static size_t nearest_corner(const Terrain *terrain, const MapCell *cell)
{
    const bool soft = terrain->distances && distance_at(terrain, cell).value > soil_edge(terrain);
    size_t nearest = cell->corners[0];
    double most = -1.0;
    for (unsigned i = 0; i < 4; i++) {
        const size_t corner = cell->corners[i];
        const double weight = (i & 1U ? cell->u : 1 - cell->u) * (i & 2U ? cell->v : 1 - cell->v);
        if (weight > most && (!terrain->distances || (terrain->distances[corner] > 0) == soft)) {
            nearest = corner;
            most = weight;
        }
    }
    return nearest;
}

int terrain_cell_material(const Terrain *terrain, const MapCell *cell)
{
    const uint8_t *indices = terrain->indices;
    if (!indices) {
        return 0;
    }
    const uint8_t first = indices[cell->corners[0]];
    const bool uniform = first == indices[cell->corners[1]] && first == indices[cell->corners[2]] &&
                         first == indices[cell->corners[3]];
    return uniform ? first : indices[nearest_corner(terrain, cell)];
}

int terrain_material(const Terrain *terrain, double x, double y)
{
    if (!terrain->indices) {
        return 0;
    }
    const MapCell cell = height_map_cell(&terrain->map, x, y);
    return terrain_cell_material(terrain, &cell);
}

/* Walks down the distances to the hard sample that they lead to. */
static size_t nearest_hard_sample(const Terrain *terrain, size_t at)
{
    const ptrdiff_t columns = terrain->map.columns;
    while (terrain->distances[at] > 0) {
        const ptrdiff_t column = (ptrdiff_t)at % columns;
        const ptrdiff_t row = (ptrdiff_t)at / columns;
        for (ptrdiff_t j = row - (row > 0); j <= row + (row < terrain->map.rows - 1); j++) {
            for (ptrdiff_t i = column - (column > 0); i <= column + (column < columns - 1); i++) {
                const size_t next = (size_t)(j * columns + i);
                at = terrain->distances[next] < terrain->distances[at] ? next : at;
            }
        }
    }
    return at;
}

bool terrain_floor(const Terrain *terrain, double x, double y, Slope *height, int *material)
{
    if (!terrain->distances) {
        if (!terrain->any_soft) {
            *height = height_map_slope(&terrain->map, x, y);
            *material = terrain_material(terrain, x, y);
        }
        return !terrain->any_soft;
    }
    const MapCell cell = height_map_cell(&terrain->map, x, y);
    const Slope distance = distance_at(terrain, &cell);
    const double unit = terrain->map.spacing / terrain->distance_step;
    const double inside = greater(distance.value - soil_edge(terrain), 0.0) * unit;
    if (inside > FLOOR_REACH || distance.value >= FAR - 1) {
        return false;
    }
    *height = height_map_slope(&terrain->map, x, y);
    height->value -= FLOOR_DIP * inside * inside;
    height->x -= 2.0 * FLOOR_DIP * inside * distance.x * unit;
    height->y -= 2.0 * FLOOR_DIP * inside * distance.y * unit;

    size_t start = nearest_corner(terrain, &cell);
    for (size_t i = 0; i < 4 && terrain->distances[start] == FAR; i++) {
        start = cell.corners[i];
    }
    *material = terrain->indices[nearest_hard_sample(terrain, start)];
    return true;
}

Survey terrain_survey(const Terrain *terrain, Area area)
{
    const HeightMap *map = &terrain->map;
    if (!map->heights) {
        return (Survey){0.0, terrain->any_soft};
    }
    Survey survey = {-HEIGHT_REACH, terrain->any_soft && !terrain->distances};
    const MapRange range = height_map_range(map, area);
    for (int32_t row = range.first_row; row <= range.last_row; row++) {
        for (int32_t column = range.first_column; column <= range.last_column; column++) {
            const size_t at = (size_t)row * (size_t)map->columns + (size_t)column;
            survey.highest = greater(survey.highest, map->heights[at]);
            survey.any_soft = survey.any_soft || (terrain->distances && terrain->distances[at]);
        }
    }
    return survey;
}
