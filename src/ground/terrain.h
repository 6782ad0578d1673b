/* What never changes of the ground: its shape, and which material lies where. */
#pragma once

#include "ground/height_map.h"

typedef struct Material {
    double friction;
    strand_surface surface;
    bool soft;
} Material;

typedef struct Terrain {
    HeightMap map;
    Material materials[STRAND_GROUND_MATERIALS];
    int material_count;
    uint8_t *indices; /* of each sample's material, or NULL if all are 0 */
    bool any_soft;

    /* Where there is both soil and hard ground: each sample's distance from the nearest hard one,
     * with `distance_step` for one spacing. */
    uint8_t *distances;
    int distance_step;
} Terrain;

/* Derives the rest from `map`, `materials` and `indices`. */
Status terrain_finish(Terrain *terrain, Error *error);
void terrain_free(Terrain *terrain);

int terrain_material(const Terrain *terrain, double x, double y);
int terrain_cell_material(const Terrain *terrain, const MapCell *cell);

/* The hard ground at or under a place. False where there is none. */
bool terrain_floor(const Terrain *terrain, double x, double y, Slope *height, int *material);

/* Bounds that hold for a whole area. */
typedef struct Survey {
    double highest;
    bool any_soft;
} Survey;

Survey terrain_survey(const Terrain *terrain, Area area);
