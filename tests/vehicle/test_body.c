/* Placing a vehicle, its hull against ground and obstacles, its stops and its description. */
#include "vehicle/garage.h"

#include <strand/assists.h>
#include <strand/obstacle.h>

static double total_load(const strand_world *world)
{
    double sum = 0.0;
    for (int i = 0; i < 4; i++) {
        sum += get_wheel(world, i, "load");
    }
    return sum;
}

TEST(without_a_height_it_rests_on_a_slope_at_once)
{
    strand_world *world = seaside_create(0.0, NULL, 0.0);
    strand_vehicle_def def = preset_def("hmmwv");
    def.position.y = 100.0;
    def.heading_deg = 90.0;
    const strand_vehicle_info *info = add_vehicle(world, &def);
    assert_near(get(world, "car.y"), 100.0, 0.02);
    assert_near(get(world, "car.pitch"), -atan(BEACH_SLOPE), radians(0.3));
    Range height = RANGE("car.z");
    run_watching(world, 2.0, &height, 1);
    assert_between(height.most - height.least, 0.0, 0.003);
    assert_within_percent(total_load(world), info->mass * GRAVITY, 1.0);
    /* The slope moves load to the rear by the height of the centre of gravity. */
    const double center_height = motion_of(world, "car").center.z - 100.0 * BEACH_SLOPE;
    const double moved = 0.5 * info->mass * GRAVITY * BEACH_SLOPE * center_height / info->wheelbase;
    for (int i = 0; i < info->wheel_count; i++) {
        const double level = strand_vehicle_wheel(world, car_of(world), i)->static_load;
        assert_within_percent(get_wheel(world, i, "load"), level + (i < 2 ? -moved : moved), 5.0);
        assert_near(get_wheel(world, i, "travel"), 0.0, 0.005);
    }
    strand_world_destroy(world);
}

TEST(a_refused_vehicle_leaves_the_world_usable)
{
    strand_world *world = seaside_create(0.0, NULL, 0.0);
    const int32_t channels = strand_channel_count(world);
    strand_vehicle_def def = preset_def("uaz_bus");
    def.position = vec3(0, 100.0, 0.6);
    assert_bad_input(strand_vehicle_add(world, &def, NULL, &test_error), "under the ground");
    def.position.x = NAN;
    assert_bad_input(strand_vehicle_add(world, &def, NULL, &test_error), "vehicle.position");
    def = preset_def("polaros");
    assert_bad_input(strand_vehicle_add(world, &def, NULL, &test_error), "\"polaris\"");
    def = preset_def(NULL);
    assert_bad_input(strand_vehicle_add(world, &def, NULL, &test_error), "vehicle.file");
    def.file = "uaz/vehicle/UAZBUS_Vehicle.json";
    assert_bad_input(strand_vehicle_add(world, &def, NULL, &test_error), "vehicle.engine");
    def = preset_def("uaz_bus");
    def.tire_axle2 = "uaz/tire/UAZBUS_TMeasyTireRear.json";
    assert_bad_input(strand_vehicle_add(world, &def, NULL, &test_error), "tire_axle2");
    assert_bad_input(strand_vehicle_add(world, NULL, NULL, &test_error), "NULL");
    assert_bad_input(strand_vehicle_add(NULL, &def, NULL, &test_error), "NULL");
    assert_int_equal(strand_channel_count(world), channels);

    add_preset(world, "uaz_bus");
    const strand_id car = car_of(world);
    assert_bad_input(strand_vehicle_place(world, car, vec3(0, 100, 0), 0, 0, &test_error), "under");
    assert_bad_input(strand_vehicle_place(world, car, vec3(0, 0, 9), NAN, 0, &test_error),
                     "heading");
    run_for(world, 0.1);
    assert_ok(strand_world_reset(world, &test_error));
    assert_null(strand_vehicle_describe(world, car));
    assert_int_equal(strand_vehicle_place(world, car, vec3(0, 0, 9), 0, 0, NULL), STRAND_STALE_ID);
    strand_world_destroy(world);
}

TEST(a_placed_vehicle_goes_on_as_one_that_started_there)
{
    strand_vehicle_def def = preset_def("hmmwv");
    strand_world *used = empty_world();
    add_vehicle(used, &def);
    set(used, "car.throttle", 1.0);
    set(used, "car.steering", 1.0);
    run_for(used, 1.5);

    def.position = vec3(40, -7, STRAND_ON_GROUND);
    def.heading_deg = 135.0;
    def.speed = 12.0;
    strand_world *fresh = empty_world();
    add_vehicle(fresh, &def);
    assert_ok(strand_vehicle_place(used, car_of(used), def.position, def.heading_deg, def.speed,
                                   &test_error));
    strand_world *const worlds[] = {used, fresh};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        assert_near(get(worlds[i], "car.speed"), 12.0, 0.01);
        set(worlds[i], "car.throttle", 0.3);
        set(worlds[i], "car.steering", 0.0);
        run_for(worlds[i], 1.0);
    }
    assert_near(get(used, "car.speed"), 12.0, 1.0);
    assert_near(get(used, "car.yaw"), radians(135.0), radians(1.0));
    assert_vec_near(motion_of(used, "car").center, motion_of(fresh, "car").center, 1e-3);
    strand_world_destroy(used);
    strand_world_destroy(fresh);
}

TEST(a_payload_shifts_the_wheel_loads_by_the_lever_rule)
{
    strand_world *world = empty_world();
    strand_vehicle_def def = preset_def("uaz_bus");
    def.name = "empty";
    def.position.y = 10.0;
    const strand_vehicle_info *empty = add_vehicle(world, &def);
    DEFAULTS(payload, payload);
    payload.mass = 500.0;
    payload.offset = vec3(-1.0, 0.0, 0.0);
    def = preset_def("uaz_bus");
    def.payload = &payload;
    const strand_vehicle_info *laden = add_vehicle(world, &def);
    assert_near(laden->mass, empty->mass + 500.0, 1e-9);
    assert_between(empty->center.x - laden->center.x, 0.14, 0.17);

    run_for(world, 0.5);
    const double front = strand_vehicle_wheel(world, car_of(world), 0)->position.x;
    const double on_rear = laden->mass * GRAVITY * (front - laden->center.x) / laden->wheelbase;
    assert_within_percent(get_wheel(world, 2, "load") + get_wheel(world, 3, "load"), on_rear, 1.5);
    strand_world_destroy(world);
}

TEST(on_its_roof_it_lies_still_on_its_hull)
{
    strand_world *world = empty_world();
    const strand_vehicle_info *info = add_preset(world, "uaz_bus");
    roll_car(world, PI, info->hull_max.z);
    run_for(world, 3.0);
    assert_int_equal(count_events(world, "impact", NULL) > 0, 1);
    assert_within_percent(get(world, "car.hull_load"), info->mass * GRAVITY, 2.0);
    assert_near(get(world, "car.z"), info->hull_max.z, 0.12);
    assert_between(vec_length(motion_of(world, "car").velocity), 0.0, 0.01);
    strand_world_destroy(world);
}

TEST(it_bottoms_out_on_a_ridge_between_its_axles)
{
    enum { COLUMNS = 41 };
    float heights[2 * COLUMNS] = {0};
    heights[COLUMNS / 2] = heights[COLUMNS + COLUMNS / 2] = 0.75F;
    DEFAULTS(heightmap, map);
    map.columns = COLUMNS;
    map.rows = 2;
    map.spacing = 1.0;
    map.heights = heights;
    DEFAULTS(ground, ground);
    ground.heightmap = &map;
    strand_world *world = empty_world();
    assert_ok(strand_ground_set(world, &ground, &test_error));
    const strand_vehicle_info *info = add_preset(world, "hmmwv");
    run_for(world, 2.0);
    assert_between(get(world, "car.hull_load") / (info->mass * GRAVITY), 0.5, 1.1);
    strand_world_destroy(world);
}

TEST(the_hull_stops_at_a_beam_that_the_wheels_pass_under)
{
    strand_world *world = empty_world();
    DEFAULTS(obstacle, beam);
    beam.position = vec3(5.0, 0.0, 1.7);
    beam.dimensions = vec3(1.0, 6.0, 1.4);
    assert_ok(strand_obstacle_add(world, &beam, NULL, &test_error));
    strand_vehicle_def def = preset_def("uaz_bus");
    def.speed = 5.0;
    const strand_vehicle_info *info = add_vehicle(world, &def);
    set(world, "car.throttle", 0.0);
    Range x = RANGE("car.x");
    run_watching(world, 1.5, &x, 1);
    assert_near(x.most + info->hull_max.x, 4.6, 0.2);
    assert_int_equal(count_events(world, "impact", NULL) > 0, 1);
    strand_world_destroy(world);
}

TEST(two_vehicles_collide_and_share_their_momentum)
{
    strand_world *world = empty_world();
    strand_vehicle_def def = preset_def("uaz_bus");
    def.speed = 6.0;
    add_vehicle(world, &def);
    def.name = "other";
    def.position.x = 5.0;
    def.speed = 0.0;
    add_vehicle(world, &def);
    set(world, "car.throttle", 0.0);
    set(world, "other.throttle", 0.0);
    set(world, "car.selector", STRAND_SELECTOR_NEUTRAL);
    set(world, "other.selector", STRAND_SELECTOR_NEUTRAL);
    run_for(world, 0.8);
    assert_between(get(world, "other.speed"), 2.5, 6.0);
    assert_within_percent(get(world, "car.speed") + get(world, "other.speed"), 6.0, 8.0);
    assert_between(get(world, "other.x") - get(world, "car.x"), 4.2, 9.0);
    strand_world_destroy(world);
}

/* Head-on, a track apart. This chassis is so narrow that only the left wheels meet. */
static strand_world *wheel_against_wheel(void)
{
    strand_world *world = empty_world();
    strand_vehicle_def def = preset_def("generic_wishbones");
    def.speed = 3.0;
    const double track = add_vehicle(world, &def)->track;
    def.name = "other";
    def.position = vec3(3.6, track, STRAND_ON_GROUND);
    def.heading_deg = 180.0;
    def.speed = 0.0;
    add_vehicle(world, &def);
    set(world, "car.throttle", 0.0);
    set(world, "other.throttle", 0.0);
    set(world, "car.selector", STRAND_SELECTOR_NEUTRAL);
    set(world, "other.selector", STRAND_SELECTOR_NEUTRAL);
    return world;
}

TEST(the_tires_of_two_vehicles_push_each_other)
{
    strand_world *world = wheel_against_wheel();
    strand_world *twin = wheel_against_wheel();
    run_for(world, 0.12);
    assert_twin_goes_on_alike(world, twin, 0.3);
    const double pushed = -get(world, "other.speed");
    assert_between(pushed, 0.8, 3.0);
    assert_between(get(world, "car.speed") + pushed, 2.0, 3.0);
    strand_world_destroy(twin);
    strand_world_destroy(world);
}

TEST(a_drop_ends_in_a_landing_and_knocks)
{
    strand_world *world = empty_world();
    add_preset(world, "hmmwv");
    roll_car(world, 0.0, 1.0);
    run_for(world, 0.2);
    assert_near(get(world, "car.airborne"), 1.0, 0.0);
    run_for(world, 2.0);
    uint64_t cursor = 0;
    const strand_event *event = NULL;
    while ((event = strand_event_next(world, &cursor)) && strcmp(event->type, "landing") != 0) {
    }
    assert_that(event);
    assert_within_percent(event->value, sqrt(2.0 * GRAVITY * 0.93), 5.0);
    assert_between(count_events(world, "knock", NULL), 4, 16);
    assert_near(get(world, "car.airborne"), 0.0, 0.0);
    strand_world_destroy(world);
}

static strand_world *hmmwv_with(const strand_assists_def *assists)
{
    strand_world *world = empty_world();
    strand_vehicle_def def = preset_def("hmmwv");
    def.assist = assists;
    add_vehicle(world, &def);
    return world;
}

TEST(the_stops_never_touch_normal_driving)
{
    skip_if_sanitized();
    DEFAULTS(assists, without);
    without.rebound_stop = without.steering_stop = false;
    strand_world *const worlds[] = {hmmwv_with(NULL), hmmwv_with(&without)};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        set(worlds[i], "car.throttle", 1.0);
        run_for(worlds[i], 1.0);
        set(worlds[i], "car.throttle", 0.3);
        set(worlds[i], "car.steering", 1.0);
        run_for(worlds[i], 1.5);
        set(worlds[i], "car.steering", -1.0);
        run_for(worlds[i], 1.5);
        set(worlds[i], "car.throttle", 0.0);
        set(worlds[i], "car.brake", 1.0);
        run_for(worlds[i], 0.7);
    }
    assert_vec_near(motion_of(worlds[0], "car").center, motion_of(worlds[1], "car").center, 0.0);
    strand_world_destroy(worlds[0]);
    strand_world_destroy(worlds[1]);
}

TEST(a_rebound_stop_holds_a_hanging_wheel)
{
    skip_if_sanitized();
    DEFAULTS(assists, assists);
    assists.rebound_length = 0.41;
    strand_world *const worlds[] = {hmmwv_with(NULL), hmmwv_with(&assists)};
    double lengths[2];
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        roll_car(worlds[i], 0.0, 10.0);
        run_for(worlds[i], 0.8);
        lengths[i] = get_wheel(worlds[i], 0, "damper_length");
        strand_world_destroy(worlds[i]);
    }
    assert_between(lengths[0], 0.44, 0.455);
    assert_between(lengths[1], 0.41, 0.422);
}

/* The gear pushes on with whatever force it takes, so only the suspension can give way. */
TEST(a_steering_stop_pushes_back_beyond_its_angle)
{
    DEFAULTS(assists, assists);
    assists.steering_stop_deg = 20.0;
    strand_world *const worlds[] = {hmmwv_with(NULL), hmmwv_with(&assists)};
    double angles[2];
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        roll_car(worlds[i], 0.0, 10.0);
        set(worlds[i], "car.steering", 1.0);
        run_for(worlds[i], 1.0);
        angles[i] = get_wheel(worlds[i], 0, "steer") + get_wheel(worlds[i], 1, "steer");
        strand_world_destroy(worlds[i]);
    }
    assert_between(angles[0] - angles[1], radians(0.05), radians(20.0));
}

TEST(hosts_can_draw_every_link_and_rod)
{
    strand_world *world = empty_world();
    const strand_vehicle_info *info = add_preset(world, "generic_antiroll");
    const strand_id car = car_of(world);
    strand_id body;
    for (int32_t i = 0; strand_body_list(world, i, &body); i++) {
        const strand_mesh *mesh = NULL;
        assert_ok(strand_body_mesh(world, body, 0, &mesh, &test_error));
        assert_that(mesh && mesh->index_count > 0);
    }
    int dampers = 0;
    const strand_rod_info *rod = NULL;
    for (int32_t i = 0; (rod = strand_vehicle_rod(world, car, i)); i++) {
        const Vec3 from = pose_apply(motion_of(world, rod->bodies[0]).pose, rod->points[0]);
        const Vec3 to = pose_apply(motion_of(world, rod->bodies[1]).pose, rod->points[1]);
        if (rod->kind == STRAND_ROD_DAMPER) {
            assert_near(vec_distance(from, to), get_wheel(world, dampers++, "damper_length"), 1e-9);
        }
    }
    assert_int_equal(dampers, info->wheel_count);
    assert_null(strand_vehicle_wheel(world, car, info->wheel_count));
    assert_null(strand_vehicle_wheel(world, car, -1));
    strand_world_destroy(world);
}

RUN_TESTS(CASE(without_a_height_it_rests_on_a_slope_at_once),
          CASE(a_refused_vehicle_leaves_the_world_usable),
          CASE(a_placed_vehicle_goes_on_as_one_that_started_there),
          CASE(a_payload_shifts_the_wheel_loads_by_the_lever_rule),
          CASE(on_its_roof_it_lies_still_on_its_hull),
          CASE(it_bottoms_out_on_a_ridge_between_its_axles),
          CASE(the_hull_stops_at_a_beam_that_the_wheels_pass_under),
          CASE(two_vehicles_collide_and_share_their_momentum),
          CASE(the_tires_of_two_vehicles_push_each_other),
          CASE(a_drop_ends_in_a_landing_and_knocks), CASE(the_stops_never_touch_normal_driving),
          CASE(a_rebound_stop_holds_a_hanging_wheel),
          CASE(a_steering_stop_pushes_back_beyond_its_angle),
          CASE(hosts_can_draw_every_link_and_rod))
