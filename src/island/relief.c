/* The natural island: a shelf and beaches round an eroded hill, rocky headlands, and a dune field.
 * Its relief fades out towards the course, which so lies on the smooth lowland. */
#include "island/relief.h"

#include "base/random.h"
#include "island/noise.h"

#include <stdlib.h>

/* Each use of noise has a seed of its own. */
enum { COAST = 1, SHELF, PLAIN, HILL, WARP_X, WARP_Y, CRAG, HUMMOCK, DUNES, COVER };

/* A bell-shaped patch. */
typedef struct Patch {
    double x, y, reach_x, reach_y, height;
} Patch;

static const Patch summits[] = {
    {-115, -55, 105, 105, 84}, {35, -80, 75, 95, 48}, {-275, 10, 85, 70, 40}};
static const Patch headlands[] = {{-358, 225, 52, 75, 1.3},
                                  {352, 198, 42, 48, 1.2},
                                  {-410, 10, 75, 95, 1.2},
                                  {-22, -420, 80, 62, 1.2}};
static const Patch dune_field[] = {{275, -60, 135, 175, 1.6}};
static const Patch blowouts[] = {
    {-205, 100, 48, 36, 60}}; /* Bare sand reaches this much farther inland. */

static const double deep_sea = 16.0;  /* m */
static const double wet_up_to = 0.55; /* m above the sea */
static const double bare_from = 0.8;  /* the slope that sheds its soil */

static double patches(const Patch *list, size_t count, double x, double y)
{
    double sum = 0.0;
    for (const Patch *patch = list; patch < list + count; patch++) {
        sum += patch->height * exp(-square((x - patch->x) / patch->reach_x) -
                                   square((y - patch->y) / patch->reach_y));
    }
    return sum;
}

static double relief_noise(const Relief *relief, int use, double x, double y, double size,
                           int octaves)
{
    return noise(hash_mix(relief->seed * 16U + (uint64_t)use), x, y, size, octaves);
}

/* 1 on the north beach and the sea before it. */
static double north_beach(double x, double y)
{
    return smoothstep(345 + 2.0 * greater(y - 250, 0), 290, fabs(x)) *
           smoothstep(-130, -70, y - shore_y(x));
}

static void shape_coast(Relief *relief)
{
    for (int node = 0; node < FIELD_NODES; node++) {
        const Vec3 at = field_node(node);
        relief->inland.values[node] = (float)coast_distance(at.x, at.y);
        relief->aside.values[node] = (float)course_distance(at.x, at.y);
        relief->rocky.values[node] =
            (float)smoothstep(0.25, 0.8, patches(headlands, COUNT_OF(headlands), at.x, at.y));
        relief->sandy.values[node] =
            (float)smoothstep(0.3, 0.9,
                              patches(dune_field, COUNT_OF(dune_field), at.x, at.y) +
                                  0.3 * relief_noise(relief, DUNES, at.x, at.y, 60, 3));
    }
    field_blur(&relief->inland, 16);
    for (int node = 0; node < FIELD_NODES; node++) {
        const Vec3 at = field_node(node);
        const double free_to_wander = smoothstep(15, 90, relief->aside.values[node]);
        const double wild =
            relief->inland.values[node] +
            (2.0 + 13.0 * free_to_wander) * relief_noise(relief, COAST, at.x, at.y, 85, 4);
        relief->inland.values[node] =
            (float)lerp(wild, shore_y(at.x) - at.y, north_beach(at.x, at.y));
    }
}

static double lowland(const Relief *relief, double x, double y, double inland, double rocky)
{
    const double sheltered = north_beach(x, y);
    if (inland >= 0.0) {
        const double beach =
            1.2 * tanh(lerp(1.6, 1.0, sheltered) * beach_slope * lesser(inland, 48.0) / 1.2);
        const double plain =
            smoothstep(40, 110, inland) * (2.2 + 0.7 * relief_noise(relief, PLAIN, x, y, 110, 2));
        return lerp(beach, beach_slope * lesser(inland, 48.0), sheltered) + plain;
    }
    const double out = -inland * lerp(1.9 + 2.5 * rocky, 1.0, sheltered);
    const double bars =
        smoothstep(0, 60, out) * (1.0 - sheltered) * 0.7 * relief_noise(relief, SHELF, x, y, 70, 3);
    const double depth =
        deep_sea * tanh((beach_slope * out + 2e-4 * square(greater(out - 95.0, 0.0))) / deep_sea) +
        bars;
    /* All of the map's edge is equally deep, since that depth goes on beyond it. */
    return -lerp(depth, deep_sea,
                 smoothstep(ISLAND_HALF - 50, ISLAND_HALF - 4, greater(fabs(x), fabs(y))));
}

static bool raise_land(Relief *relief)
{
    for (int node = 0; node < FIELD_NODES; node++) {
        const Vec3 at = field_node(node);
        const double inland = relief->inland.values[node];
        const double rocky = relief->rocky.values[node];
        const double room = smoothstep(lerp(55, 0, rocky), lerp(170, 60, rocky), inland) *
                            smoothstep(14, 95, relief->aside.values[node]) *
                            (1.0 - relief->sandy.values[node]);
        const double bulk = patches(summits, COUNT_OF(summits), at.x, at.y) + 14.0 * rocky;
        relief->lowland.values[node] = (float)lowland(relief, at.x, at.y, inland, rocky);
        relief->hills.values[node] =
            room > 0.0
                ? (float)(room * bulk * (1.0 + 0.3 * relief_noise(relief, HILL, at.x, at.y, 80, 4)))
                : 0.0F;
    }
    return field_erode(&relief->hills);
}

static double hill_height(const Relief *relief, double x, double y)
{
    if (field_at(&relief->hills, x, y) <= 0.0) {
        return 0.0;
    }
    /* Bending the valleys hides the eight directions in which they were cut. */
    const double height =
        field_at(&relief->hills, x + 4.0 * relief_noise(relief, WARP_X, x, y, 26, 2),
                 y + 4.0 * relief_noise(relief, WARP_Y, x, y, 26, 2));
    return height + smoothstep(2, 45, height) * 1.1 * relief_noise(relief, CRAG, x, y, 13, 3);
}

/* Sea cliffs with ledges, and stacks before them. */
static double cliff_height(const Relief *relief, double x, double y, double inland)
{
    const double rocky = field_at(&relief->rocky, x, y);
    if (rocky <= 0.0 || inland < -40.0) {
        return 0.0;
    }
    const double crag = relief_noise(relief, CRAG, x, y, 24, 4);
    const double face = inland + 13.0 * crag;
    return square(rocky) *
           (3.5 * smoothstep(-9, -3, face) + 6.5 * smoothstep(1, 9, face) * (1.0 + 0.25 * crag));
}

/* Transverse dunes: a long rise from the south and a short slip face, with wandering crests. */
static double dune_height(const Relief *relief, double x, double y)
{
    const double spacing = 58.0; /* m */
    const double crest = 0.72;   /* of the spacing */
    const double along =
        (y + 0.25 * x + 22.0 * relief_noise(relief, WARP_X, x, y, 85, 2)) / spacing;
    const double phase = along - floor(along);
    const double rise = phase < crest
                            ? smoothstep(0, 1.25 * crest, phase) / smoothstep(0, 1.25, 1.0)
                            : pow((1.0 - phase) / (1.0 - crest), 1.5);
    return rise * greater(4.2 + 3.5 * relief_noise(relief, DUNES, x, y, 75, 1), 0.0);
}

static double natural_height(const Relief *relief, double x, double y)
{
    const double inland = field_at(&relief->inland, x, y);
    const double aside = field_at(&relief->aside, x, y);
    double height = field_at(&relief->lowland, x, y) +
                    cliff_height(relief, x, y, inland) * smoothstep(20, 50, aside);
    if (inland > 0.0) {
        const double sandy =
            field_at(&relief->sandy, x, y) * smoothstep(45, 95, inland) * smoothstep(8, 60, aside) *
            smoothstep(60, 130, hypot(x - dune_x, 0.8 * (y - dune_foot_y - dune_windward)));
        const double foredune = smoothstep(52, 68, inland) *
                                (1.0 - 0.75 * smoothstep(80, 120, inland)) *
                                smoothstep(6, 18, aside);
        height += hill_height(relief, x, y);
        height += sandy > 0.0 ? sandy * dune_height(relief, x, y) : 0.0;
        height += foredune > 0.0
                      ? foredune * (0.6 + 0.8 * relief_noise(relief, HUMMOCK, x, y, 15, 2))
                      : 0.0;
    }
    return height;
}

static double slope_at(const Relief *relief, int column, int row)
{
    if (column == 0 || row == 0 || column == ISLAND_SIDE - 1 || row == ISLAND_SIDE - 1) {
        return 0.0;
    }
    const float *at = relief->heights + row * ISLAND_SIDE + column;
    return 0.5 * sqrt(square(at[1] - at[-1]) + square(at[ISLAND_SIDE] - at[-ISLAND_SIDE]));
}

static Material natural_material(const Relief *relief, double x, double y, double height,
                                 double slope)
{
    if (height < -2.0 && slope < 0.3) {
        return MATERIAL_WET_SAND;
    }
    const double patchy = relief_noise(relief, COVER, x, y, 21, 3);
    const double sandy = field_at(&relief->sandy, x, y);
    const double rocky = field_at(&relief->rocky, x, y);
    const double inland = field_at(&relief->inland, x, y);
    const bool sea_cliff = rocky + 0.2 * patchy > 0.6 && inland + 10.0 * patchy < 15.0;
    if (sea_cliff || (slope + 0.12 * patchy > bare_from && sandy < 0.3 && height > 0.0)) {
        return MATERIAL_ROCK;
    }
    if (height < wet_up_to + 0.05 * patchy) {
        return MATERIAL_WET_SAND;
    }
    const double shelter = lesser(inland, 110.0) + 17.0 * patchy + 60.0 * rocky - 110.0 * sandy -
                           patches(blowouts, COUNT_OF(blowouts), x, y);
    return shelter > 66.0 && field_at(&relief->aside, x, y) + 2.5 * patchy > 4.0
               ? MATERIAL_GRASS
               : MATERIAL_DRY_SAND;
}

Relief *relief_make(uint64_t seed)
{
    Relief *relief = calloc(1, sizeof *relief);
    if (!relief) {
        return NULL;
    }
    relief->seed = seed;
    shape_coast(relief);
    if (!raise_land(relief)) {
        free(relief);
        return NULL;
    }
    for (int row = 0; row < ISLAND_SIDE; row++) {
        for (int column = 0; column < ISLAND_SIDE; column++) {
            const double x = column - ISLAND_HALF;
            const double y = row - ISLAND_HALF;
            relief->heights[row * ISLAND_SIDE + column] =
                (float)course_shape(seed, x, y, natural_height(relief, x, y));
        }
    }
    for (int row = 0; row < ISLAND_SIDE; row++) {
        for (int column = 0; column < ISLAND_SIDE; column++) {
            const int node = row * ISLAND_SIDE + column;
            const double x = column - ISLAND_HALF;
            const double y = row - ISLAND_HALF;
            relief->materials[node] =
                (uint8_t)course_material(seed, x, y,
                                         natural_material(relief, x, y, relief->heights[node],
                                                          slope_at(relief, column, row)));
        }
    }
    return relief;
}
