/* What is drawn from its bodies' own meshes: obstacles, and vehicles with their drivers. */
#include "show/stage/stage.h"

#include <strand/body.h>
#include <string.h>

static const double steering_ratio = 4.7; /* rad of the steering wheel at full lock */
static const double tail_lamp_glow = 0.2; /* beside 1 for braking */
enum { MOST_LINK_VERTICES = 3000 };       /* A larger part of a vehicle gets a look of its own. */

static const Outfit driver_outfit = {.skin = {0.52, 0.3, 0.2, 0.6},
                                     .hair = {0.04, 0.025, 0.015, 0.7},
                                     .shirt = {0.42, 0.35, 0.22, 0.9},
                                     .trousers = {0.06, 0.075, 0.045, 0.9},
                                     .shoes = {0.04, 0.025, 0.015, 0.7},
                                     .hat = {0.5, 0.06, 0.025, 0.85},
                                     .sleeves = 1.25,
                                     .legs = 1.92,
                                     .headwear = HEADWEAR_CAP};

static bool is_same(strand_id a, strand_id b)
{
    return a.kind == b.kind && a.index == b.index && a.generation == b.generation;
}

static size_t vertex_count(strand_world *world, strand_id body)
{
    size_t count = 0;
    const strand_mesh *mesh = NULL;
    for (int32_t m = 0; strand_body_mesh(world, body, m, &mesh, NULL) == STRAND_OK && mesh; m++) {
        count += mesh->vertex_count;
    }
    return count;
}

/* Whether it is "<owner>" or "<owner>.<part>". */
static bool belongs_to(const char *name, const char *owner)
{
    const size_t length = strlen(owner);
    return strncmp(name, owner, length) == 0 && (name[length] == '\0' || name[length] == '.');
}

/* The craft's bodies have plain meshes, for hosts without a show. */
static bool has_own_model(const Cast *cast, const char *name)
{
    bool has = false;
    for (size_t i = 0; i < cast->boats.count; i++) {
        has |= belongs_to(name, cast->boats.items[i].actor.name);
    }
    for (size_t i = 0; i < cast->parasails.count; i++) {
        const CastParasail *parasail = &cast->parasails.items[i];
        has |= belongs_to(name, parasail->canopy.name) || belongs_to(name, parasail->pilot.name) ||
               belongs_to(name, parasail->line_name);
    }
    for (size_t i = 0; i < cast->drones.count; i++) {
        has |= belongs_to(name, cast->drones.items[i].actor.name);
    }
    return has;
}

static Status identify(Stage *stage, const Cast *cast, const char *name, StagedBody *body,
                       Error *error)
{
    if (has_own_model(cast, name)) {
        body->drawing = DRAWN_ELSEWHERE;
        return STRAND_OK;
    }
    Wearer wearer = {.kind = WEARER_OBSTACLE};
    for (size_t v = 0; v < cast->vehicles.count; v++) {
        const CastVehicle *vehicle = &cast->vehicles.items[v];
        if (!belongs_to(name, vehicle->actor.name)) {
            continue;
        }
        body->vehicle = vehicle;
        wearer.eye = vehicle->info->eye;
        wearer.kind = is_same(vehicle->actor.body, body->id) ? WEARER_CHASSIS : WEARER_OBSTACLE;
        for (int32_t w = 0; w < vehicle->info->wheel_count; w++) {
            if (is_same(vehicle->wheels[w].actor.body, body->id)) {
                wearer = (Wearer){.kind = WEARER_WHEEL, .radius = vehicle->wheels[w].info->radius};
            }
        }
    }
    if (body->vehicle && wearer.kind == WEARER_OBSTACLE &&
        vertex_count(cast->world, body->id) <= MOST_LINK_VERTICES) {
        body->drawing = DRAWN_AS_LINK;
        return STRAND_OK;
    }
    body->wheel_radius = wearer.radius;
    return looks_find(&stage->looks, &stage->models, cast->world, body->id, wearer, &body->look,
                      error);
}

static Status list_bodies(Stage *stage, const Cast *cast, Error *error)
{
    size_t count = 0;
    StagedBody body = {0};
    for (const char *name; (name = strand_body_list(cast->world, (int32_t)count, &body.id));
         count++) {
        if (count < stage->bodies.count && is_same(stage->bodies.items[count].id, body.id)) {
            continue;
        }
        stage->bodies.count = count;
        body = (StagedBody){.id = body.id};
        TRY(identify(stage, cast, name, &body, error));
        if (!ARRAY_PUSH(stage->bodies, body)) {
            return NO_MEMORY(error);
        }
    }
    stage->bodies.count = count;
    return STRAND_OK;
}

static Pose drawn_pose(const Cast *cast, strand_id body)
{
    Pose pose = pose_identity();
    strand_body_drawn_pose(cast->world, body, &pose, NULL);
    return pose;
}

static double steering_turn(const Cast *cast, const CastVehicle *vehicle)
{
    return steering_ratio * cast_read(cast, vehicle->channel.steering);
}

static void place_look(Stage *stage, const Cast *cast, const StagedBody *body)
{
    const Look *look = &stage->looks.items[body->look];
    const Pose pose = drawn_pose(cast, body->id);
    /* Some files give a tyre the mesh of a larger one, which would reach into the ground. */
    const double scale = look->tire_radius > 0.0 ? body->wheel_radius / look->tire_radius : 1.0;
    for (size_t p = 0; p < look->parts.count; p++) {
        const LookPart *part = &look->parts.items[p];
        const Pose within =
            part->role == ROLE_STEERING_WHEEL
                ? pose_turned(look->steering_wheel, steering_turn(cast, body->vehicle))
                : pose_identity();
        Placement *placement = stage_place(stage, part->model + 1, pose_mul(pose, within), scale);
        placement->instance.flags = look->is_windowless ? STRAND_INSTANCE_OF_DRIVER : 0;
        if (part->role == ROLE_HEADLAMP) {
            placement->instance.glow = (float)cast->darkness;
        } else if (part->role == ROLE_TAIL_LAMP) {
            placement->instance.glow = (float)greater(vehicle_braking(cast, body->vehicle),
                                                      tail_lamp_glow * cast->darkness);
        }
    }
}

static void stage_driver(Stage *stage, const Cast *cast, const CastVehicle *vehicle,
                         const Look *look)
{
    const double turn = steering_turn(cast, vehicle);
    const Vec3 eye = vehicle->info->eye;
    const Quat recline = quat_about(vec3(0, 1, 0), -0.14);
    Stance stance = {.pelvis = recline,
                     .chest = quat_identity(),
                     .head = quat_about(vec3(0, 0, 1), 0.3 * tanh(turn)),
                     .toes = {-0.4, -0.4}};
    stance.hips = vec_sub(eye, stance_eye(&stance));
    for (int side = 0; side < 2; side++) {
        stance.ankles[side] = vec_add(stance.hips, vec3(0.7, 0.12 * side_sign(side), -0.22));
    }
    const Pose wheel = look->has_steering_wheel
                           ? look->steering_wheel
                           : pose_pitched(vec_add(eye, vec3(0.38, 0, -0.36)), radians(-62.0));
    StagedVehicle *staged = &stage->vehicles[vehicle - cast->vehicles.items];
    staged->driver.is_unseen = !look->has_steering_wheel;
    stage_helmsman(stage, &staged->driver, vehicle->actor.pose, stance, &driver_outfit, wheel,
                   turn);
}

static void add_coil(Shape *shape, Vec3 from, Vec3 to, double radius)
{
    enum { TURNS = 6, STEPS = 6 };
    const Quat frame = quat_z_along(vec_sub(to, from));
    Knot knots[TURNS * STEPS + 1];
    for (size_t k = 0; k < COUNT_OF(knots); k++) {
        const Vec3 out = quat_rotate(frame, heading_direction(2.0 * PI * (double)k / STEPS));
        knots[k] =
            (Knot){vec_add_scaled(vec_lerp(from, to, (double)k / (TURNS * STEPS)), out, radius),
                   0.17 * radius};
    }
    shape_add_tube(shape, knots, COUNT_OF(knots), 4);
    shape_coat(shape, (Paint){0.45, 0.04, 0.02, 0.4});
}

static void add_rod(Shape *shape, const Cast *cast, const strand_rod_info *rod, Pose into_chassis)
{
    Vec3 ends[2];
    for (int end = 0; end < 2; end++) {
        strand_id body = {0};
        strand_body_find(cast->world, rod->bodies[end], &body, NULL);
        ends[end] = pose_apply(into_chassis, pose_apply(drawn_pose(cast, body), rod->points[end]));
    }
    if (rod->kind == STRAND_ROD_SPRING) {
        add_coil(shape, ends[0], ends[1], rod->radius);
    } else {
        shape_add_rod(shape, ends[0], ends[1], rod->radius);
        shape_coat(shape, (Paint){0.05, 0.05, 0.055, 0.4});
    }
}

/* All links, rods and springs are one deforming model, to spare dozens of draw calls. */
static void stage_running_gear(Stage *stage, const Cast *cast, size_t number)
{
    const CastVehicle *vehicle = &cast->vehicles.items[number];
    const Pose into_chassis = pose_inverse(vehicle->actor.pose);
    for (size_t b = 0; b < stage->bodies.count; b++) {
        const StagedBody *body = &stage->bodies.items[b];
        const strand_mesh *mesh = NULL;
        for (int32_t m = 0;
             body->drawing == DRAWN_AS_LINK && body->vehicle == vehicle &&
             strand_body_mesh(cast->world, body->id, m, &mesh, NULL) == STRAND_OK && mesh;
             m++) {
            looks_append(&stage->scratch, mesh, pose_mul(into_chassis, drawn_pose(cast, body->id)));
        }
    }
    const strand_rod_info *rod;
    for (int32_t r = 0; (rod = strand_vehicle_rod(cast->world, vehicle->id, r)); r++) {
        add_rod(&stage->scratch, cast, rod, into_chassis);
    }
    if (shape_count(&stage->scratch)) {
        stage_deform(stage, &stage->vehicles[number].running_gear, "running gear", (Finish){0});
        stage_place(stage, stage->vehicles[number].running_gear, vehicle->actor.pose, 1.0)->reach =
            60;
    }
}

Status stage_bodies(Stage *stage, const Cast *cast, Error *error)
{
    TRY(list_bodies(stage, cast, error));
    for (size_t b = 0; b < stage->bodies.count; b++) {
        const StagedBody *body = &stage->bodies.items[b];
        if (body->drawing != DRAWN_BY_LOOK) {
            continue;
        }
        place_look(stage, cast, body);
        if (body->vehicle && is_same(body->id, body->vehicle->actor.body)) {
            stage_driver(stage, cast, body->vehicle, &stage->looks.items[body->look]);
        }
    }
    for (size_t v = 0; v < cast->vehicles.count; v++) {
        stage_running_gear(stage, cast, v);
    }
    return STRAND_OK;
}
