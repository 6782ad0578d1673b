#include "show/model/canopy.h"

static const double dome_height = 0.66; /* over the radius */
static const double gore_bulge = 0.065; /* over the radius */
static const double vent_angle = 1.43;  /* rad up the dome, where the apex's hole begins */

static Vec3 rest_point(int gore, int row, int column)
{
    const double across = column / (GORE_COLUMNS - 1.0);
    const double round = 2.0 * PI * (gore + across) / CANOPY_GORES;
    const double rise = vent_angle * row / (CANOPY_ROWS - 1.0);
    const double bulge = gore_bulge * sin(PI * across) * cos(rise);
    /* The lines draw the skirt in and scallop it, and a centre line pulls the apex down. */
    const double hem = exp(-7.0 * rise);
    const double out = (pow(cos(rise), 0.8) + bulge * cos(rise)) * (1.0 - 0.09 * hem);
    const double up = dome_height * sin(rise) * (1.0 - 0.13 * pow(sin(rise), 12.0)) +
                      bulge * (sin(rise) + 0.8 * hem);
    /* The side gores reach further down, as fins. */
    const double fin = 0.2 * pow(fabs(sin(round)), 6.0) * hem;
    return vec3(out * cos(round), out * sin(round), up - fin);
}

double cloth_volume(const Cloth *cloth)
{
    double volume = 0.0;
    for (int gore = 0; gore < CANOPY_GORES; gore++) {
        for (int row = 0; row + 1 < CANOPY_ROWS; row++) {
            const Vec3 *low = cloth->points[gore][row];
            const Vec3 *high = cloth->points[gore][row + 1];
            for (int c = 0; c + 1 < GORE_COLUMNS; c++) {
                const Vec3 area =
                    vec_cross(vec_sub(high[c + 1], low[c]), vec_sub(high[c], low[c + 1]));
                volume += area.z * (low[c].z + low[c + 1].z + high[c].z + high[c + 1].z) / 8.0;
            }
        }
    }
    return volume;
}

void cloth_inflate(Cloth *cloth, double radius, Breath breath)
{
    for (int p = 0; p < CLOTH_POINTS; p++) {
        *cloth_point(cloth, p) =
            vec_scale(rest_point(p / (CANOPY_ROWS * GORE_COLUMNS), p / GORE_COLUMNS % CANOPY_ROWS,
                                 p % GORE_COLUMNS),
                      radius);
    }
    const double volume = cloth_volume(cloth);
    for (int p = 0; p < CLOTH_POINTS; p++) {
        Vec3 *point = cloth_point(cloth, p);
        /* Ripples run aft, and are strongest at the trailing skirt. */
        const Vec3 at = vec_scale(*point, 1.0 / radius);
        const double ripple = sin(7.0 * at.x + 9.0 * breath.time + 2.0 * sin(5.0 * at.y)) +
                              0.5 * sin(11.0 * at.y + 13.0 * at.x + 15.0 * breath.time);
        const double looseness = (1.0 - at.z / dome_height) * (0.6 - 0.4 * at.x);
        const double wider = 1.0 + breath.swell + breath.flutter * ripple * looseness;
        point->x *= wider;
        point->y *= wider;
    }
    const double taller = volume / cloth_volume(cloth);
    for (int p = 0; p < CLOTH_POINTS; p++) {
        cloth_point(cloth, p)->z *= taller;
    }
}

static Paint panel_paint(int gore, int band)
{
    static const Paint rainbow[] = {{0.75, 0.02, 0.015, 0.55},
                                    {0.9, 0.22, 0.01, 0.55},
                                    {0.9, 0.66, 0.02, 0.55},
                                    {0.03, 0.42, 0.1, 0.55},
                                    {0.015, 0.16, 0.65, 0.55}};
    static const Paint white = {0.85, 0.85, 0.82, 0.55};
    static const Paint navy = {0.012, 0.03, 0.16, 0.55};
    return band == 1 ? white : band == 4 ? navy : rainbow[gore % (int)COUNT_OF(rainbow)];
}

static Vec3 cloth_normal(const Cloth *cloth, int gore, int row, int column)
{
    const Vec3(*points)[GORE_COLUMNS] = cloth->points[gore];
    const Vec3 across = vec_sub(points[row][column + (column + 1 < GORE_COLUMNS)],
                                points[row][column - (column > 0)]);
    const Vec3 upward =
        vec_sub(points[row + (row + 1 < CANOPY_ROWS)][column], points[row - (row > 0)][column]);
    return vec_unit(vec_cross(across, upward));
}

void model_canopy(Shape *shape, const Cloth *cloth)
{
    /* The rows at which bands begin. Each panel has vertices of its own, for clean edges. */
    static const int bands[] = {0, 2, 3, 5, 9, CANOPY_ROWS - 1};
    for (int gore = 0; gore < CANOPY_GORES; gore++) {
        const double aft = fabs(gore + 0.5 - 0.5 * CANOPY_GORES);
        for (int band = 0; band + 1 < (int)COUNT_OF(bands); band++) {
            /* Air leaves through slots at the back, which is what drives a parasail upward. */
            if (band == 1 && aft < 4.0 && (int)aft % 2 == 1) {
                continue;
            }
            const uint32_t first = shape_count(shape);
            for (int row = bands[band]; row <= bands[band + 1]; row++) {
                for (int column = 0; column < GORE_COLUMNS; column++) {
                    const bool seam = column == 0 || column == GORE_COLUMNS - 1;
                    mesh_add_vertex(&shape->mesh, cloth->points[gore][row][column],
                                    cloth_normal(cloth, gore, row, column), 0.25 * column,
                                    0.35 * row);
                    shape_coat(shape, paint_shade(panel_paint(gore, band), seam ? 0.72 : 1.0));
                }
            }
            mesh_add_grid(&shape->mesh, first, (uint32_t)(bands[band + 1] - bands[band] + 1),
                          GORE_COLUMNS);
        }
    }
}
