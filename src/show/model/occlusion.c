#include "show/model/occlusion.h"

#include <string.h>

static const double darkest = 0.4;
static const double start_cells = 1.8; /* off the surface, to clear its own cubes */
enum { RAYS = 6, STEPS = 14 };

/* The word and the bit of the cube at a place in cells. False outside the grid. */
static bool locate(Vec3 at, size_t *z, size_t *y, uint64_t *bit)
{
    if (!(lesser(at.x, lesser(at.y, at.z)) >= 0.0 &&
          greater(at.x, greater(at.y, at.z)) < OCCLUDER_SIDE)) {
        return false;
    }
    *z = (size_t)at.z;
    *y = (size_t)at.y;
    *bit = (uint64_t)1 << (unsigned)at.x;
    return true;
}

static Vec3 in_cells(const Occluder *occluder, Vec3 point)
{
    return vec_scale(vec_sub(point, occluder->corner), 1.0 / occluder->cell);
}

void occluder_fill(Occluder *occluder, const Shape *shape, Vec3 center, double radius)
{
    occluder->corner = vec_sub(center, vec3(radius, radius, radius));
    occluder->cell = 2.0 * greater(radius, 0.01) / OCCLUDER_SIDE;
    memset(occluder->rows, 0, sizeof occluder->rows);
    const uint32_t *indices = shape->mesh.indices.items;
    for (size_t i = 0; i < shape->mesh.indices.count; i += 3) {
        const Vec3 a = in_cells(occluder, mesh_position(&shape->mesh, indices[i]));
        const Vec3 b = in_cells(occluder, mesh_position(&shape->mesh, indices[i + 1]));
        const Vec3 c = in_cells(occluder, mesh_position(&shape->mesh, indices[i + 2]));
        const int sweeps = 1 + (int)(1.5 * greater(vec_distance(a, b), vec_distance(a, c)));
        const int steps = 1 + (int)(1.5 * vec_distance(b, c));
        for (int n = 0; n < (sweeps + 1) * (steps + 1); n++) {
            const int sweep = n / (steps + 1);
            const Vec3 at = vec_lerp(a, vec_lerp(b, c, (double)(n % (steps + 1)) / steps),
                                     (double)sweep / sweeps);
            size_t z;
            size_t y;
            uint64_t bit;
            if (locate(at, &z, &y, &bit)) {
                occluder->rows[z][y] |= bit;
            }
        }
    }
}

static bool escapes(const Occluder *occluder, Vec3 at, Vec3 direction)
{
    size_t z;
    size_t y;
    uint64_t bit;
    for (int step = 0; step < STEPS && locate(at, &z, &y, &bit); step++) {
        if (occluder->rows[z][y] & bit) {
            return false;
        }
        at = vec_add(at, direction);
    }
    return true;
}

void shape_occlude(Shape *shape, const Occluder *occluder)
{
    Vec3 cone[RAYS] = {{0, 0, 1}};
    for (int ray = 1; ray < RAYS; ray++) {
        cone[ray] =
            vec_unit(vec_add(heading_direction(2.0 * PI * ray / (RAYS - 1)), vec3(0, 0, 1)));
    }
    for (uint32_t vertex = 0; vertex < shape_count(shape); vertex++) {
        const Mat3 frame =
            quat_to_mat(quat_z_along(vec_load(&shape->mesh.normals.items[3 * vertex])));
        const Vec3 start = vec_add_scaled(in_cells(occluder, mesh_position(&shape->mesh, vertex)),
                                          frame.z, start_cells);
        int open = 0;
        for (int ray = 0; ray < RAYS; ray++) {
            open += escapes(occluder, start, mat_apply(frame, cone[ray]));
        }
        float *color = &shape->colors.items[4 * vertex];
        vec_store(color, vec_scale(vec_load(color),
                                   lerp(darkest, 1.0, smoothstep(0.0, RAYS - 1.0, open))));
    }
}
