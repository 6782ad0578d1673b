#include "show/theatre.h"

strand_world *world_on(const strand_ground_def *ground)
{
    strand_world *world = NULL;
    assert_ok(strand_world_create(NULL, &world, &test_error));
    if (ground) {
        assert_ok(strand_ground_set(world, ground, &test_error));
    }
    return world;
}

void add_car(strand_world *world, const char *preset, double x, double y, double speed)
{
    DEFAULTS(vehicle, def);
    def.name = "car";
    def.preset = preset;
    def.position = vec3(x, y, STRAND_ON_GROUND);
    def.speed = speed;
    assert_ok(strand_vehicle_add(world, &def, NULL, &test_error));
}

void add_sea(strand_world *world, double level, double swell)
{
    DEFAULTS(sea, sea);
    sea.level = level;
    sea.swell = swell;
    assert_ok(strand_sea_set(world, &sea, &test_error));
}

void place_car(strand_world *world, double x, double y, double heading_deg, double speed)
{
    strand_id car;
    assert_ok(strand_world_find(world, "car", &car, &test_error));
    assert_ok(strand_vehicle_place(world, car, vec3(x, y, STRAND_ON_GROUND), heading_deg, speed,
                                   &test_error));
}

Theatre theatre_open(strand_world *world)
{
    Theatre theatre = {.world = world};
    assert_ok(strand_show_add_director(world, &test_error));
    assert_ok(strand_world_start(world, &test_error));
    assert_ok(strand_show_create(world, NULL, &theatre.show, &test_error));
    return theatre;
}

void theatre_close(Theatre theatre)
{
    strand_show_destroy(theatre.show);
    strand_world_destroy(theatre.world);
}

void next_frame(Theatre theatre)
{
    run_for(theatre.world, FRAME);
    assert_ok(strand_show_update(theatre.show, &test_error));
}

void play(Theatre theatre, double seconds)
{
    for (long frame = lround(seconds / FRAME); frame > 0; frame--) {
        next_frame(theatre);
    }
}

strand_camera camera_of(Theatre theatre, strand_view view)
{
    strand_camera camera;
    assert_that(strand_show_camera(theatre.show, view, &camera));
    return camera;
}

strand_draw_list gather_all(Theatre theatre)
{
    strand_draw_list list;
    assert_ok(strand_show_gather(theatre.show, NULL, 0, 0, &list, &test_error));
    return list;
}

strand_draw_list gather_view(Theatre theatre, strand_view view, int width, int height)
{
    const strand_camera camera = camera_of(theatre, view);
    strand_draw_list list;
    assert_ok(strand_show_gather(theatre.show, &camera, width, height, &list, &test_error));
    return list;
}

bool is_in_picture(const strand_camera *camera, Vec3 point)
{
    const Vec3 seen = pose_unapply(camera->pose, point);
    const double edge = seen.x * tan(0.5 * camera->fov);
    return fabs(seen.z) < edge && fabs(seen.y) < edge * 16.0 / 9.0;
}

Drawn find_drawn(Theatre theatre, strand_draw_list list, const char *name, uint32_t number)
{
    for (uint32_t b = 0; b < list.batch_count; b++) {
        const strand_model *model = strand_show_model(theatre.show, list.batches[b].model);
        if (strcmp(model->mesh.name, name) != 0) {
            continue;
        }
        if (number < list.batches[b].count) {
            return (Drawn){model, list.instances[list.batches[b].first + number]};
        }
        number -= list.batches[b].count;
    }
    return (Drawn){0};
}

Vec3 point_of(const float coordinates[3])
{
    return vec3(coordinates[0], coordinates[1], coordinates[2]);
}

Vec3 drawn_vertex(Drawn drawn, uint32_t vertex)
{
    const float *turn = drawn.instance.rotation;
    const Pose pose =
        pose_of(point_of(drawn.instance.position), quat(turn[3], turn[0], turn[1], turn[2]));
    return pose_apply(pose, vec_mul(point_of(&drawn.model->mesh.positions[3 * vertex]),
                                    point_of(drawn.instance.scale)));
}

Vec3 lowest_vertex(Drawn drawn)
{
    assert_that(drawn.model);
    Vec3 lowest = drawn_vertex(drawn, 0);
    for (uint32_t vertex = 1; vertex < drawn.model->mesh.vertex_count; vertex++) {
        const Vec3 at = drawn_vertex(drawn, vertex);
        lowest = at.z < lowest.z ? at : lowest;
    }
    return lowest;
}

uint64_t count_triangles(Theatre theatre, strand_draw_list list)
{
    uint64_t count = 0;
    for (uint32_t b = 0; b < list.batch_count; b++) {
        count += (uint64_t)list.batches[b].count *
                 strand_show_model(theatre.show, list.batches[b].model)->mesh.index_count / 3;
    }
    return count;
}
