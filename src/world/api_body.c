#include "world/world.h"

#include <strand/body.h>

static bool is_removed(const strand_world *world, const NamedBody *named)
{
    return named->obstacle >= 0 && world->site.obstacles->all.items[named->obstacle]->state.removed;
}

strand_id world_body_id(const strand_world *world, size_t index)
{
    return (strand_id){ID_BODY, (uint16_t)index,
                       world->site.registry->bodies.items[index].generation};
}

Status world_find_body(const strand_world *world, strand_id id, NamedBody **body, Error *error)
{
    if (!world) {
        return BAD_INPUT(error, "the body's world is NULL");
    }
    const Registry *registry = world->site.registry;
    *body = id.kind == ID_BODY && id.index < registry->bodies.count
                ? &registry->bodies.items[id.index]
                : NULL;
    if (!*body || (*body)->generation != id.generation || is_removed(world, *body)) {
        return FAIL(error, STRAND_STALE_ID,
                    "the id names no body of this world; after a reset, find it again by its name");
    }
    return STRAND_OK;
}

const char *strand_body_list(const strand_world *world, int32_t index, strand_id *body)
{
    if (!world || index < 0) {
        return NULL;
    }
    const Registry *registry = world->site.registry;
    const bool gaps = world->site.obstacles->removed > 0;
    for (size_t i = gaps ? 0 : (size_t)index; i < registry->bodies.count; i++) {
        const NamedBody *named = &registry->bodies.items[i];
        if (!gaps || (!is_removed(world, named) && index-- == 0)) {
            if (body) {
                *body = world_body_id(world, i);
            }
            return named->name;
        }
    }
    return NULL;
}

Status strand_body_find(const strand_world *world, const char *name, strand_id *body, Error *error)
{
    REQUIRE(world, error);
    REQUIRE(name, error);
    REQUIRE(body, error);
    int32_t index = 0;
    TRY(registry_find_body(world->site.registry, name, &index, error));
    if (is_removed(world, &world->site.registry->bodies.items[index])) {
        return BAD_INPUT(error, "the obstacle \"%s\" has been removed", name);
    }
    *body = world_body_id(world, (size_t)index);
    return STRAND_OK;
}

Status strand_body_get_motion(const strand_world *world, strand_id body, strand_body_motion *motion,
                              Error *error)
{
    NamedBody *named = NULL;
    TRY(world_find_body(world, body, &named, error));
    REQUIRE(motion, error);
    const BodyState *state = dynamics_body(world->site.dynamics, named->body);
    *motion = (strand_body_motion){state->pose, body_velocity_at(state, state->pose.position),
                                   state->angular_velocity, state->center, state->mass};
    return STRAND_OK;
}

Status strand_body_drawn_pose(const strand_world *world, strand_id body, strand_pose *pose,
                              Error *error)
{
    NamedBody *named = NULL;
    TRY(world_find_body(world, body, &named, error));
    REQUIRE(pose, error);
    const Pose last = dynamics_body(world->site.dynamics, named->body)->pose;
    *pose = world->pacing.between
                ? pose_lerp(named->previous, last, world->pacing.owed / world->def.step)
                : last;
    return STRAND_OK;
}

Status strand_body_mesh(strand_world *world, strand_id body, int32_t index,
                        const strand_mesh **mesh, Error *error)
{
    REQUIRE(mesh, error);
    *mesh = NULL;
    NamedBody *named = NULL;
    TRY(world_find_body(world, body, &named, error));
    TRY(look_make(&named->look, &world->site.registry->mesh_cache, error));
    if (index >= 0 && (size_t)index < named->look.views.count) {
        *mesh = &named->look.views.items[index];
    }
    return STRAND_OK;
}

Status strand_body_apply_force(strand_world *world, strand_id body, Vec3 force, Vec3 point,
                               Error *error)
{
    NamedBody *named = NULL;
    TRY(world_find_body(world, body, &named, error));
    if (!vec_is_finite(force) || !vec_is_finite(point)) {
        return BAD_INPUT(error, "%s: a force and its point must be finite", named->name);
    }
    dynamics_apply_force(world->site.dynamics, named->body, force, point);
    return STRAND_OK;
}

Status strand_body_apply_torque(strand_world *world, strand_id body, Vec3 torque, Error *error)
{
    NamedBody *named = NULL;
    TRY(world_find_body(world, body, &named, error));
    if (!vec_is_finite(torque)) {
        return BAD_INPUT(error, "%s: a torque must be finite", named->name);
    }
    dynamics_apply_torque(world->site.dynamics, named->body, torque);
    return STRAND_OK;
}
