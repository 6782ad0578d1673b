#include "sensor/rays.h"

#include "part/obstacle_list.h"
#include "sensor/ray_shapes.h"

static void record(strand_hit *hit, Vec3 direction, Meeting meeting, strand_target target,
                   strand_surface surface)
{
    const Vec3 normal =
        vec_dot(meeting.normal, direction) > 0.0 ? vec_neg(meeting.normal) : meeting.normal;
    *hit = (strand_hit){
        .distance = meeting.distance, .normal = normal, .target = target, .surface = surface};
}

static void meet_ground_and_sea(const Site *site, const strand_ray *ray, unsigned targets,
                                strand_hit *hit)
{
    const Vec3 direction = vec_unit(ray->direction);
    Meeting meeting;
    *hit = (strand_hit){.distance = ray->range};
    if ((targets & STRAND_TARGET_GROUND) &&
        ground_cast(site->ground, ray->origin, direction, hit->distance, &meeting.distance,
                    &meeting.normal)) {
        const Vec3 at = vec_add_scaled(ray->origin, direction, meeting.distance);
        record(hit, direction, meeting, STRAND_TARGET_GROUND,
               ground_sample(site->ground, at.x, at.y).surface);
    }
    if ((targets & STRAND_TARGET_SEA) && sea_cast(&site->sea, ray->origin, direction, hit->distance,
                                                  site->time, &meeting.distance)) {
        const Vec3 at = vec_add_scaled(ray->origin, direction, meeting.distance);
        meeting.normal = sea_sample(&site->sea, at.x, at.y, site->time).normal;
        record(hit, direction, meeting, STRAND_TARGET_SEA, STRAND_SURFACE_HARD);
    }
}

static bool meet_triangles(const Obstacle *obstacle, Vec3 origin, Vec3 direction, Meeting *nearest)
{
    bool met = false;
    for (size_t patch = 0; patch < obstacle->patches.count; patch++) {
        const Bounds *bounds = &obstacle->patches.items[patch];
        if (!ray_reaches(origin, direction, nearest->distance, bounds->low, bounds->high)) {
            continue;
        }
        for (size_t i = patch * PATCH_INDICES;
             i < (patch + 1) * PATCH_INDICES && i < obstacle->plan->index_count; i += 3) {
            const uint32_t *at = obstacle->indices + i;
            const Vec3 corners[] = {obstacle->points[at[0]], obstacle->points[at[1]],
                                    obstacle->points[at[2]]};
            met |= ray_triangle(origin, direction, corners, nearest);
        }
    }
    return met;
}

/* In the obstacle's own frame. */
static bool meet_shape(const Obstacle *obstacle, Vec3 origin, Vec3 direction, Meeting *nearest)
{
    const Vec3 half = vec_scale(obstacle->plan->dimensions, 0.5);
    switch (obstacle->plan->shape) {
    case STRAND_SHAPE_BOX:
        return ray_box(origin, direction, half, nearest);
    case STRAND_SHAPE_SPHERE:
        return ray_sphere(origin, direction, half.x, nearest);
    case STRAND_SHAPE_CYLINDER:
        return ray_cylinder(origin, direction, half.x, half.z, nearest);
    default:
        return meet_triangles(obstacle, origin, direction, nearest);
    }
}

static void meet_obstacle(const Site *site, const Obstacle *obstacle, const strand_ray *ray,
                          strand_hit *hit)
{
    const Vec3 direction = vec_unit(ray->direction);
    if (!ray_reaches(ray->origin, direction, hit->distance, obstacle->bounds.low,
                     obstacle->bounds.high)) {
        return;
    }
    const BodyState *body = dynamics_body(site->dynamics, obstacle->body);
    Meeting meeting = {.distance = hit->distance};
    if (meet_shape(obstacle, mat_unapply(body->axes, vec_sub(ray->origin, body->pose.position)),
                   mat_unapply(body->axes, direction), &meeting)) {
        meeting.normal = mat_apply(body->axes, meeting.normal);
        record(hit, direction, meeting, STRAND_TARGET_OBSTACLES,
               (strand_surface)obstacle->plan->surface);
        hit->obstacle.index = (uint16_t)obstacle->mark.bodies;
    }
}

static bool overlap(Bounds a, Bounds b)
{
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y &&
           b.low.y <= a.high.y && a.low.z <= b.high.z && b.low.z <= a.high.z;
}

/* Neighbours in a batch are usually neighbours in space, so they skip most obstacles together. */
static void cast_bundle(const Site *site, const strand_ray *rays, size_t count, unsigned targets,
                        strand_hit *hits)
{
    Bounds swept = {rays[0].origin, rays[0].origin};
    for (size_t i = 0; i < count; i++) {
        meet_ground_and_sea(site, &rays[i], targets, &hits[i]);
        swept = bounds_with(
            bounds_with(swept, rays[i].origin),
            vec_add_scaled(rays[i].origin, vec_unit(rays[i].direction), hits[i].distance));
    }
    for (size_t number = 0;
         (targets & STRAND_TARGET_OBSTACLES) && number < site->obstacles->all.count; number++) {
        const Obstacle *obstacle = site->obstacles->all.items[number];
        for (size_t i = 0;
             i < count && !obstacle->state.removed && overlap(swept, obstacle->bounds); i++) {
            meet_obstacle(site, obstacle, &rays[i], &hits[i]);
        }
    }
}

void rays_cast(const Site *site, const strand_ray *rays, size_t count, unsigned targets,
               strand_hit *hits)
{
    enum { BUNDLE = 32 };
    for (size_t first = 0; first < count; first += BUNDLE) {
        cast_bundle(site, rays + first, count - first < BUNDLE ? count - first : BUNDLE, targets,
                    hits + first);
    }
}
