#include "part/obstacle_list.h"

#include "base/settings.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_OBSTACLES = 20000, RUN_LENGTH = 16 };
static const double foot_sag = 0.002;   /* m */
static const double bearing_feet = 8.0; /* the most points that act together: a barrel's rim */
static const Vec3 obstacle_color = {0.32, 0.24, 0.15};

static const Vec3 at_rest = {0, 0, 0};

/* Brings the bounds and the hazard up to date. */
static void track(Obstacle *obstacle, const Site *site)
{
    const BodyState *body = dynamics_body(site->dynamics, obstacle->body);
    const Vec3 center = body_point(body, vec_lerp(obstacle->local.low, obstacle->local.high, 0.5));
    const Vec3 half = vec_scale(vec_sub(obstacle->local.high, obstacle->local.low), 0.5);
    const Mat3 rows = mat_transpose(mat_mul(body->axes, mat_diagonal(half)));
    const Vec3 reach = vec3(fabs(rows.x.x) + fabs(rows.x.y) + fabs(rows.x.z),
                            fabs(rows.y.x) + fabs(rows.y.y) + fabs(rows.y.z),
                            fabs(rows.z.x) + fabs(rows.z.y) + fabs(rows.z.z));
    obstacle->bounds = (Bounds){vec_sub(center, reach), vec_add(center, reach)};
    Bounds *run = &site->obstacles->runs.items[obstacle->index / RUN_LENGTH];
    *run = bounds_with(bounds_with(*run, obstacle->bounds.low), obstacle->bounds.high);
    obstacle->hazard = (Hazard){center, body->velocity, greater(half.x, half.y),
                                obstacle->state.removed ? HAZARD_NONE : HAZARD_STEER_ROUND};
}

static Status read_recipe(Obstacle *obstacle, Error *error)
{
    const Span recipe = buffer_span(&obstacle->recipe);
    const ObstaclePlan *plan = (const ObstaclePlan *)recipe.at;
    if (recipe.size < sizeof *plan ||
        recipe.size - sizeof *plan < (uint64_t)plan->point_count * sizeof(Vec3) +
                                         (uint64_t)plan->index_count * sizeof(uint32_t)) {
        return BAD_INPUT(error, "an obstacle's description is cut short");
    }
    const bool known = plan->shape >= 0 && plan->shape <= STRAND_SHAPE_MESH &&
                       plan->mobility >= 0 && plan->mobility <= STRAND_MOVED &&
                       plan->surface >= 0 && plan->surface < labels_count(surface_labels) &&
                       memchr(plan->name, 0, sizeof plan->name);
    if (!known || (plan->shape >= STRAND_SHAPE_HULL && plan->index_count == 0)) {
        return BAD_INPUT(error, "an obstacle's description is damaged");
    }
    obstacle->plan = plan;
    obstacle->points = (const Vec3 *)(plan + 1);
    obstacle->indices = (const uint32_t *)(obstacle->points + plan->point_count);
    if (plan->index_count % 3 != 0) {
        return BAD_INPUT(error, "has %u indices, but needs three for each triangle",
                         (unsigned)plan->index_count);
    }
    for (uint32_t i = 0; i < plan->index_count; i++) {
        if (obstacle->indices[i] >= plan->point_count) {
            return BAD_INPUT(error, "index %u is %u, but there are only %u points", (unsigned)i,
                             (unsigned)obstacle->indices[i], (unsigned)plan->point_count);
        }
    }
    return STRAND_OK;
}

static Status bound_patches(Obstacle *obstacle, Error *error)
{
    for (uint32_t i = 0; i < obstacle->plan->index_count; i++) {
        const Vec3 point = obstacle->points[obstacle->indices[i]];
        if (i % PATCH_INDICES == 0 && !ARRAY_PUSH(obstacle->patches, (Bounds){point, point})) {
            return NO_MEMORY(error);
        }
        Bounds *patch = &obstacle->patches.items[i / PATCH_INDICES];
        *patch = bounds_with(*patch, point);
    }
    return STRAND_OK;
}

static void add_shapes(Site *site, const Obstacle *obstacle)
{
    static const struct {
        ShapeType solid;
        VisualType seen;
    } types[] = {[STRAND_SHAPE_BOX] = {SHAPE_BOX, VISUAL_BOX},
                 [STRAND_SHAPE_SPHERE] = {SHAPE_SPHERE, VISUAL_SPHERE},
                 [STRAND_SHAPE_CYLINDER] = {SHAPE_CYLINDER, VISUAL_CYLINDER},
                 [STRAND_SHAPE_HULL] = {SHAPE_HULL, VISUAL_MESH},
                 [STRAND_SHAPE_MESH] = {SHAPE_MESH, VISUAL_MESH}};
    const ObstaclePlan *plan = obstacle->plan;
    const ShapeDef shape = {.type = types[plan->shape].solid,
                            .pose = pose_identity(),
                            .lengths = plan->dimensions,
                            .points = obstacle->points,
                            .point_count = plan->point_count,
                            .indices = obstacle->indices,
                            .index_count = plan->index_count,
                            .friction = plan->friction};
    dynamics_add_shape(site->dynamics, obstacle->body, &shape);
    if (plan->visible) {
        site_add_visual(site, obstacle->body,
                        &(Visual){types[plan->shape].seen, shape.pose, shape.lengths, NULL,
                                  shape.points, shape.point_count, shape.indices, shape.index_count,
                                  obstacle_color});
    }
}

static Status build(Site *site, Obstacle *obstacle, bool channels, Error *error)
{
    Obstacles *list = site->obstacles;
    if (list->all.count >= MOST_OBSTACLES) {
        return BAD_INPUT(error, "a world may have at most %d obstacles", MOST_OBSTACLES);
    }
    TRY(obstacle->recipe.failed ? NO_MEMORY(error) : read_recipe(obstacle, error));
    TRY(bound_patches(obstacle, error));
    const ObstaclePlan *plan = obstacle->plan;
    const BodyDef body = obstacle_measure(obstacle);
    obstacle->body = dynamics_add_body(site->dynamics, &body);
    obstacle->footing =
        footing_for(plan->mass / (plan->shape == STRAND_SHAPE_SPHERE ? 1.0 : bearing_feet),
                    foot_sag, plan->friction, site->step);
    site_add_body(site, plan->name, obstacle->body, channels && plan->mobility != STRAND_FIXED);
    add_shapes(site, obstacle);
    if (plan->avoid) {
        site_add_hazard(site, &obstacle->hazard);
    }
    TRY(site_commit(site, error));
    if (!ARRAY_RESERVE(list->all, list->all.count + 1) ||
        !ARRAY_RESERVE(list->runs, list->all.count / RUN_LENGTH + 1) ||
        !ARRAY_RESERVE(list->mobile, list->mobile.count + 1) ||
        !ARRAY_RESERVE(list->by_body, (size_t)obstacle->body + 1)) {
        return NO_MEMORY(error);
    }
    site->registry->bodies.items[obstacle->mark.bodies].obstacle = (int32_t)list->all.count;
    obstacle->index = list->all.count;
    if (obstacle->index % RUN_LENGTH == 0) {
        list->runs.items[obstacle->index / RUN_LENGTH] =
            (Bounds){plan->pose.position, plan->pose.position};
    }
    list->all.items[list->all.count++] = obstacle;
    list->by_body.items[obstacle->body] = obstacle;
    if (plan->mobility != STRAND_FIXED) {
        list->mobile.items[list->mobile.count++] = obstacle;
    }
    track(obstacle, site);
    return STRAND_OK;
}

static void obstacle_free(Obstacle *obstacle)
{
    free(obstacle->recipe.bytes.items);
    free(obstacle->patches.items);
    free(obstacle);
}

Status obstacles_add(Site *site, Span recipe, bool channels, Error *error)
{
    Obstacle *obstacle = calloc(1, sizeof *obstacle);
    if (!obstacle) {
        return NO_MEMORY(error);
    }
    obstacle->mark = site_mark(site);
    buffer_put(&obstacle->recipe, recipe.at, recipe.size);
    const Status status = build(site, obstacle, channels, error);
    if (status != STRAND_OK) {
        site_roll_back(site, obstacle->mark);
        (void)site_commit(site, NULL);
        obstacle_free(obstacle);
    }
    return status;
}

static void keep_first(Site *site, size_t count)
{
    Obstacles *list = site->obstacles;
    if (count < list->all.count) {
        site_roll_back(site, list->all.items[count]->mark);
    }
    while (list->all.count > count) {
        Obstacle *obstacle = list->all.items[--list->all.count];
        list->mobile.count -= obstacle->plan->mobility != STRAND_FIXED;
        list->removed -= obstacle->state.removed != 0;
        list->by_body.items[obstacle->body] = NULL;
        obstacle_free(obstacle);
    }
}

void obstacles_destroy(Obstacles *obstacles)
{
    if (obstacles) {
        for (size_t i = 0; i < obstacles->all.count; i++) {
            obstacle_free(obstacles->all.items[i]);
        }
        free(obstacles->all.items);
        free(obstacles->runs.items);
        free(obstacles->mobile.items);
        free(obstacles->by_body.items);
        free(obstacles);
    }
}

void obstacle_set_removed(Site *site, Obstacle *obstacle, bool removed)
{
    if ((obstacle->state.removed != 0) != removed) {
        obstacle->state.removed = removed;
        site->obstacles->removed += removed ? 1 : (size_t)-1;
        dynamics_set_colliding(site->dynamics, obstacle->body, !removed);
        track(obstacle, site);
    }
}

void obstacle_move(Site *site, Obstacle *obstacle, Pose goal, double duration)
{
    obstacle->state.goal = goal;
    obstacle->state.steps_to_goal =
        duration > 0.0 ? (int64_t)greater(round(duration / site->step), 1.0) : 0;
    if (obstacle->state.steps_to_goal == 0) {
        dynamics_place_body(site->dynamics, obstacle->body, goal, at_rest, at_rest);
        track(obstacle, site);
    }
}

/* Tells the contacts how fast it moves in this step. */
static void set_out(Site *site, const Obstacle *obstacle)
{
    const BodyState *body = dynamics_body(site->dynamics, obstacle->body);
    const Pose goal = obstacle->state.goal;
    const double rate = 1.0 / ((double)obstacle->state.steps_to_goal * site->step);
    const Vec3 spin =
        vec_scale(quat_to_turn(quat_mul(goal.rotation, quat_inverse(body->pose.rotation))), rate);
    const Vec3 velocity =
        vec_add_scaled(vec_cross(spin, vec_sub(body->center, body->pose.position)),
                       vec_sub(goal.position, body->pose.position), rate);
    dynamics_place_body(site->dynamics, obstacle->body, body->pose, velocity, spin);
}

static void move_on(Site *site, Obstacle *obstacle)
{
    const BodyState *body = dynamics_body(site->dynamics, obstacle->body);
    const double share = 1.0 / (double)obstacle->state.steps_to_goal--;
    if (obstacle->state.steps_to_goal == 0) {
        dynamics_place_body(site->dynamics, obstacle->body, obstacle->state.goal, at_rest, at_rest);
        return;
    }
    const Quat turn = quat_from_turn(vec_scale(body->angular_velocity, site->step));
    const Pose next = pose_of(vec_lerp(body->pose.position, obstacle->state.goal.position, share),
                              quat_unit(quat_mul(turn, body->pose.rotation)));
    dynamics_place_body(site->dynamics, obstacle->body, next, body->velocity,
                        body->angular_velocity);
}

void obstacles_control(Site *site)
{
    for (size_t i = 0; i < site->obstacles->mobile.count; i++) {
        const Obstacle *obstacle = site->obstacles->mobile.items[i];
        if (obstacle->state.steps_to_goal > 0) {
            set_out(site, obstacle);
        }
    }
}

void obstacles_apply_forces(Site *site)
{
    for (size_t i = 0; i < site->obstacles->mobile.count; i++) {
        Obstacle *obstacle = site->obstacles->mobile.items[i];
        if (obstacle->plan->mobility == STRAND_FREE) {
            obstacle_support(obstacle, site);
        }
    }
}

void obstacles_observe(Site *site)
{
    for (size_t i = 0; i < site->obstacles->mobile.count; i++) {
        Obstacle *obstacle = site->obstacles->mobile.items[i];
        if (obstacle->state.steps_to_goal > 0) {
            move_on(site, obstacle);
        }
        track(obstacle, site);
    }
}

strand_surface obstacles_surface(const Obstacles *obstacles, BodyIndex body)
{
    const bool listed =
        body >= 0 && (size_t)body < obstacles->by_body.capacity && obstacles->by_body.items[body];
    return listed ? (strand_surface)obstacles->by_body.items[body]->plan->surface
                  : STRAND_SURFACE_HARD;
}

/* In plan. */
static bool is_within(const Bounds *bounds, double x, double y, double radius)
{
    return square(x - clamp(x, bounds->low.x, bounds->high.x)) +
               square(y - clamp(y, bounds->low.y, bounds->high.y)) <=
           square(radius);
}

double obstacles_top(const Site *site, double x, double y, double radius)
{
    const Obstacles *list = site->obstacles;
    double top = -INFINITY;
    for (size_t first = 0; first < list->all.count; first += RUN_LENGTH) {
        if (!is_within(&list->runs.items[first / RUN_LENGTH], x, y, radius)) {
            continue;
        }
        for (size_t i = first; i < first + RUN_LENGTH && i < list->all.count; i++) {
            const Obstacle *obstacle = list->all.items[i];
            if (is_within(&obstacle->bounds, x, y, radius) && !obstacle->state.removed) {
                top = greater(top, obstacle->bounds.high.z);
            }
        }
    }
    return top;
}

void obstacles_save(const Obstacles *obstacles, Buffer *recipes, Buffer *states)
{
    for (uint64_t i = 0; i < obstacles->all.count; i++) {
        const Obstacle *obstacle = obstacles->all.items[i];
        if (i >= obstacles->lasting) {
            buffer_put_field(recipes, obstacle->recipe.bytes.items, obstacle->recipe.bytes.count);
        }
        if (obstacle->state.removed || obstacle->plan->mobility != STRAND_FIXED) {
            buffer_put(states, &i, sizeof i);
            buffer_put_field(states, &obstacle->state, sizeof obstacle->state);
        }
    }
}

/* Moves `recipes` past those that are built now, and returns how many obstacles that keeps. */
static size_t skip_built(const Obstacles *obstacles, Span *recipes)
{
    size_t kept = obstacles->lasting;
    Span rest = *recipes;
    Span recipe;
    while (kept < obstacles->all.count && span_take_field(&rest, &recipe) &&
           span_equal(recipe, buffer_span(&obstacles->all.items[kept]->recipe))) {
        *recipes = rest;
        kept++;
    }
    return kept;
}

Status obstacles_rebuild(Site *site, Span recipes, Error *error)
{
    keep_first(site, skip_built(site->obstacles, &recipes));
    TRY(site_commit(site, error));
    for (Span recipe; span_take_field(&recipes, &recipe);) {
        TRY(obstacles_add(site, recipe, false, error));
    }
    return recipes.size == 0 ? STRAND_OK : BAD_INPUT(error, "its list of obstacles is cut short");
}

Status obstacles_restore(Site *site, Span states, Error *error)
{
    uint64_t next = 0;
    bool more = span_take(&states, &next, sizeof next);
    for (size_t i = 0; i < site->obstacles->all.count; i++) {
        Obstacle *obstacle = site->obstacles->all.items[i];
        if (!more || next != i) {
            obstacle_set_removed(site, obstacle, false);
            continue;
        }
        Span saved;
        ObstacleState state = {0};
        if (!span_take_field(&states, &saved) || saved.size > sizeof state) {
            break;
        }
        memcpy(&state, saved.at, saved.size);
        obstacle_set_removed(site, obstacle, state.removed != 0);
        obstacle->state = state;
        track(obstacle, site);
        more = span_take(&states, &next, sizeof next);
    }
    return more ? BAD_INPUT(error, "its obstacles' states don't fit this world's") : STRAND_OK;
}
