/* Rays against the ground.
 *
 * The base and the ruts are both bilinear. Between two crossings of their grids' lines the ray's
 * clearance is therefore a parabola, which three samples give exactly.
 */
#include "ground/ground_state.h"

#include "base/settings.h"

#define LONGEST_RAY 1e5  /* m */
#define LEAST_PIECE 1e-6 /* m: carries the ray over a line that it stands on */

typedef struct Ray {
    const Ground *ground;
    Vec3 origin, direction;
} Ray;

/* Over a piece of the ray, the clearance is c + b·s + a·s² for s from 0 to 1. */
typedef struct Parabola {
    double a, b, c;
} Parabola;

/* Lines at first + i · spacing, for i from `low` to `high`. */
typedef struct Lines {
    double first, spacing, low, high;
} Lines;

static Vec3 ray_at(const Ray *ray, double distance)
{
    return vec_add_scaled(ray->origin, ray->direction, distance);
}

static double next_line(Lines lines, double origin, double direction, double from)
{
    const double at = (origin + direction * (from + LEAST_PIECE) - lines.first) / lines.spacing;
    const double next =
        direction > 0.0 ? greater(floor(at) + 1.0, lines.low) : lesser(ceil(at) - 1.0, lines.high);
    if (direction == 0.0 || next < lines.low || next > lines.high) {
        return INFINITY;
    }
    return greater((lines.first + next * lines.spacing - origin) / direction, from + LEAST_PIECE);
}

static double next_crossing(const Ray *ray, Lines along_x, Lines along_y, double from, double to)
{
    return lesser(to, lesser(next_line(along_x, ray->origin.x, ray->direction.x, from),
                             next_line(along_y, ray->origin.y, ray->direction.y, from)));
}

/* `block` is NULL where there are no ruts. */
static Parabola clearance(const Ray *ray, const TileBlock *block, double from, double to)
{
    double values[3];
    for (int i = 0; i < 3; i++) {
        const Vec3 at = ray_at(ray, lerp(from, to, 0.5 * i));
        values[i] = at.z - ground_height(ray->ground, at.x, at.y) -
                    (block ? ground_block_offset(ray->ground, block, at.x, at.y).value : 0.0);
    }
    const double a = 2.0 * (values[0] - 2.0 * values[1] + values[2]);
    return (Parabola){a, values[2] - values[0] - a, values[0]};
}

/* Where the clearance first falls to `level`, if it does. */
static bool falls_to(Parabola p, double level, double from, double to, double *distance)
{
    const double c = p.c - level;
    const double discriminant = p.b * p.b - 4.0 * p.a * c;
    const double divisor = sqrt(greater(discriminant, 0.0)) - p.b;
    if (c > 0.0 && (discriminant < 0.0 || divisor < 2.0 * c)) {
        return false;
    }
    *distance = c > 0.0 ? lerp(from, to, 2.0 * c / divisor) : from;
    return true;
}

static bool cast_in_block(const Ray *ray, const TileBlock *block, double from, double to,
                          double *distance)
{
    const Lines nodes = {0.0, ray->ground->grid, -INFINITY, INFINITY};
    while (from < to) {
        const double end = next_crossing(ray, nodes, nodes, from, to);
        if (falls_to(clearance(ray, block, from, end), 0.0, from, end, distance)) {
            return true;
        }
        from = end;
    }
    return false;
}

/* Within one cell of the base. */
static bool cast_in_cell(const Ray *ray, double from, double to, double *distance)
{
    const Ground *ground = ray->ground;
    const Parabola base = clearance(ray, NULL, from, to);
    if (!ground->state.tiles.root) {
        return falls_to(base, 0.0, from, to, distance);
    }
    if (!falls_to(base, HEAP_REACH, from, to, &from)) {
        return false;
    }
    const Lines tiles = {0.0, TILE_SIDE * ground->grid, -INFINITY, INFINITY};
    while (from < to) {
        const double end = next_crossing(ray, tiles, tiles, from, to);
        const Vec3 middle = ray_at(ray, 0.5 * (from + end));
        const strand_tile at = {(int32_t)floor(middle.x / tiles.spacing),
                                (int32_t)floor(middle.y / tiles.spacing)};
        TileBlock block;
        if (ground_tile_block(ground, at, &block)
                ? cast_in_block(ray, &block, from, end, distance)
                : falls_to(clearance(ray, NULL, from, end), 0.0, from, end, distance)) {
            return true;
        }
        from = end;
    }
    return false;
}

bool ground_cast(const Ground *ground, Vec3 origin, Vec3 direction, double range, double *distance,
                 Vec3 *normal)
{
    if (!(vec_length(origin) < 2.0 * WORLD_REACH && vec_is_finite(direction) && range >= 0.0)) {
        return false;
    }
    const Ray ray = {ground, origin, direction};
    const HeightMap *map = &ground->terrain.map;
    const double spacing = map->heights ? map->spacing : 1.0;
    const Lines columns = {map->x, spacing, 0.0, map->columns - 1};
    const Lines rows = {map->y, spacing, 0.0, map->rows - 1};

    /* Only the part below the highest ground can hit. */
    const double above = origin.z - (ground->map.highest + HEAP_REACH);
    if (above > 0.0 && direction.z >= 0.0) {
        return false;
    }
    double from = above > 0.0 ? above / -direction.z : 0.0;
    const double to =
        lesser(lesser(range, LONGEST_RAY), direction.z > 0.0 ? -above / direction.z : INFINITY);
    while (from < to) {
        const double end = next_crossing(&ray, columns, rows, from, to);
        if (cast_in_cell(&ray, from, end, distance)) {
            const Vec3 hit = ray_at(&ray, *distance);
            if (normal) {
                *normal = ground_rutted_sample(ground, hit.x, hit.y).normal;
            }
            return true;
        }
        from = end;
    }
    return false;
}
