#include "aloft.h"
#include "drone/gimbal.h"

#include <strand/ground.h>
#include <strand/obstacle.h>

TEST(it_holds_its_place_in_a_steady_wind)
{
    const Vec3 place = {0, 50, 10};
    strand_world *world = drone_at(place, 8);
    Range error = RANGE("drone.setpoint_error");
    run_watching(world, 20, &error, 1);
    assert_between(error.most, 0, 0.1);
    assert_vec_near(place_of(world, "drone"), place, 0.1);
    const Vec3 up = quat_rotate(motion_of(world, "drone").pose.rotation, vec3(0, 0, 1));
    assert_within_percent(tan(acos(up.z)), 0.5 * 1.225 * 0.04 * 64 / (2 * 9.81), 1);

    /* The same wind from the other side, all at once. */
    set(world, "wind.from_deg", 230);
    run_watching(world, 5, &error, 1);
    print_message("reversal: %.3f m\n", error.most);
    assert_between(error.most, 0.01, 0.25);
    assert_vec_near(place_of(world, "drone"), place, 0.01);
    strand_world_destroy(world);
}

TEST(hovering_drains_the_battery_as_momentum_theory_says)
{
    strand_world *world = drone_at(vec3(0, 50, 10), 0);
    const double thrust = 2 * 9.81 / 4;
    const double ideal = 4 * thrust * sqrt(thrust / (2 * 1.225 * PI * square(0.15)));
    const double power = ideal / 0.6 / 0.8 + 14;
    set(world, "drone.drain", 3);
    run_for(world, 10);
    assert_within_percent(get(world, "drone.rotor2.thrust"), thrust, 0.1);
    assert_within_percent(get(world, "drone.power"), power, 0.1);
    assert_within_percent(1 - get(world, "drone.battery"), 3 * power * 10 / (80 * 3600), 0.1);
    strand_world_destroy(world);
}

TEST(a_jump_of_the_goal_is_no_jump_in_the_rotors_and_no_overshoot)
{
    strand_world *world = drone_at(vec3(0, 50, 10), 0);
    send_on(world, mission_of(STRAND_MISSION_GO_TO, NULL, vec3(60, 50, 2)));
    Range ranges[] = {RANGE("drone.x"), RANGE("drone.setpoint_error"), RANGE("drone.pitch"),
                      RANGE("drone.rotor0.thrust"), RANGE("drone.vx")};
    run_watching(world, 14, ranges, COUNT_OF(ranges));
    assert_near(ranges[0].most, 60, 0.05);
    assert_between(ranges[1].most, 0, 0.25);
    assert_between(degrees(ranges[2].most), 20, 40);
    assert_that(ranges[3].least > 2.5 && ranges[3].most < 8.0);
    assert_near(ranges[4].most, 10, 0.5);
    assert_int_equal(count_events(world, "mission_done", "go_to"), 1);
    strand_world_destroy(world);
}

static void assert_flips(strand_drone_def def, double wind_speed)
{
    def.position = vec3(0, 50, 4);
    strand_world *world = drone_create(&def, wind_speed);
    send_on(world, mission_of(STRAND_MISSION_BACKFLIP, NULL, vec3(0, 0, 0)));
    double turned = 0.0;
    double camera_up = 1.0;
    Range clearance = RANGE("drone.clearance");
    while (get(world, "drone.backflips") == 0.0 && strand_world_time(world) < 20) {
        run_watching(world, 0.002, &clearance, 1);
        turned += motion_of(world, "drone").angular_velocity.y * 0.002;
        camera_up = lesser(camera_up, quat_rotate(camera_of(world).rotation, vec3(0, 0, 1)).z);
    }
    assert_near(turned, -2 * PI, 0.5);
    assert_that(camera_up < -0.9);
    run_watching(world, 12, &clearance, 1);
    assert_that(clearance.least > 1.8);
    assert_vec_near(place_of(world, "drone"), def.position, 0.1);
    assert_near(get(world, "drone.yaw"), 0, 0.05);
    assert_int_equal(count_events(world, "mission_done", "backflip"), 1);
    strand_world_destroy(world);
}

TEST(it_recovers_from_a_backflip_in_which_the_picture_turns_over)
{
    DEFAULTS(drone, def);
    assert_flips(def, 0);
    assert_flips(def, 8);
    def.mass = 4.2;
    assert_flips(def, 0);
    def.mass = 1;
    def.rotor_lag = 0.008;
    assert_flips(def, 0);
    def.mass = 25;
    def.arm = 0.9;
    def.rotor_radius = 0.45;
    def.rotor_thrust = 130;
    def.rotor_lag = 0.1;
    assert_flips(def, 0);
}

/* A dune of 35° and 12 m, then the sea with a jetty in it and a wall of 15 m. */
static strand_world *rough_coast(void)
{
    enum { COLUMNS = 401 };
    float heights[2 * COLUMNS];
    for (int i = 0; i < COLUMNS; i++) {
        const double x = i - 200.0;
        heights[i] = heights[COLUMNS + i] =
            (float)(x < 0 ? greater(13 - 0.7 * fabs(x + 80), 1) : -3);
    }
    strand_world *world = NULL;
    assert_ok(strand_world_create(NULL, &world, &test_error));
    DEFAULTS(heightmap, map);
    map.columns = COLUMNS;
    map.rows = 2;
    map.spacing = 1;
    map.heights = heights;
    DEFAULTS(ground, ground);
    ground.heightmap = &map;
    assert_ok(strand_ground_set(world, &ground, &test_error));
    DEFAULTS(sea, sea);
    sea.level = 0;
    assert_ok(strand_sea_set(world, &sea, &test_error));
    DEFAULTS(obstacle, jetty);
    jetty.position = vec3(60, 0, 2.5);
    jetty.dimensions = vec3(4, 80, 0.3);
    assert_ok(strand_obstacle_add(world, &jetty, NULL, &test_error));
    jetty.position = vec3(140, 0, 5);
    jetty.dimensions = vec3(0.2, 80, 20);
    assert_ok(strand_obstacle_add(world, &jetty, NULL, &test_error));
    return world;
}

TEST(it_crosses_dune_jetty_and_wall_without_contact_at_any_speed)
{
    const double speeds[] = {20, 10, 4};
    for (size_t i = 0; i < (test_is_sanitized() ? 1 : COUNT_OF(speeds)); i++) {
        strand_world *world = rough_coast();
        DEFAULTS(drone, def);
        def.position = vec3(-190, 0, 3);
        assert_ok(strand_drone_add(world, &def, NULL, &test_error));
        Range clearance = RANGE("drone.clearance");
        for (int way = 1; way >= -1; way -= 2) {
            strand_mission_def mission =
                mission_of(STRAND_MISSION_GO_TO, NULL, vec3(190.0 * way, 0, -5));
            mission.height = 0;
            mission.speed = speeds[i];
            send_on(world, mission);
            while (get(world, "drone.done") == 0.0) {
                run_watching(world, 0.1, &clearance, 1);
                assert_that(strand_world_time(world) < 300);
            }
        }
        print_message("%g m/s: %.2f m clear, %.0f s\n", speeds[i], clearance.least,
                      strand_world_time(world));
        assert_that(clearance.least > 1.0);
        assert_int_equal(count_events(world, "touchdown", NULL), 0);
        strand_world_destroy(world);
    }
}

TEST(it_lands_on_a_jetty_and_takes_off_again)
{
    strand_world *world = rough_coast();
    DEFAULTS(drone, def);
    def.position = vec3(60, 0, 9);
    assert_ok(strand_drone_add(world, &def, NULL, &test_error));
    send_on(world, mission_of(STRAND_MISSION_LAND, NULL, vec3(0, 0, 0)));
    run_until(world, "drone.state", 1, 10);
    run_for(world, 3);
    assert_vec_near(place_of(world, "drone"), vec3(60, 0, 2.65 + def.legs), 0.03);
    assert_near(get(world, "drone.on_ground"), 1, 0);
    assert_int_equal(count_events(world, "touchdown", "obstacle"), 1);
    send_on(world, mission_of(STRAND_MISSION_HOLD, NULL, vec3(0, 0, 0)));
    run_until(world, "drone.done", 1, 10);
    assert_that(get(world, "drone.clearance") > 1.0);
    strand_world_destroy(world);
}

TEST(without_thrust_it_falls_and_no_controller_runs)
{
    const double places[] = {50, -100};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        strand_world *world = drone_at(vec3(0, places[i], 25), 5);
        set(world, "drone.drain", 1e4);
        run_until(world, "drone.state", 2, 1);
        run_for(world, 15);
        assert_near(get(world, "drone.rotor0.rpm") + get(world, "drone.power"), 0, 0);
        assert_near(get(world, i == 0 ? "drone.on_ground" : "drone.on_water"), 1, 0);
        assert_near(get(world, "drone.z"), greater(BEACH_SLOPE * get(world, "drone.y"), 0), 0.35);
        send_on(world, mission_of(STRAND_MISSION_HOLD, NULL, vec3(0, 0, 0)));
        assert_int_equal(count_events(world, "mission_declined", "hold"), 1);
        strand_world_destroy(world);
    }
}

static Vec3 camera_angles(double roll_deg, double pitch_deg)
{
    DEFAULTS(drone, def);
    const Quat airframe = quat_from_angles(vec3(radians(roll_deg), radians(pitch_deg), 1.0));
    const Gimbal gimbal = gimbal_for(&def, airframe, vec3(cos(1.0), sin(1.0), 0));
    const Mat3 camera = quat_to_mat(quat_mul(airframe, gimbal_rotation(&gimbal)));
    return vec3(degrees(mat_roll(camera)), degrees(mat_pitch(camera)), mat_yaw(camera));
}

TEST(the_gimbal_levels_the_picture_up_to_its_stops)
{
    assert_vec_near(camera_angles(14, -19), vec3(0, 0, 1), 1e-9);
    assert_vec_near(camera_angles(0, 32), vec3(0, 12, 1), 1e-9);
    assert_vec_near(camera_angles(-25, 0), vec3(-10, 0, 1), 1e-9);
}

static void assert_drone_refused(strand_drone_def def, const char *message)
{
    strand_world *world = seaside_create(0, NULL, 0);
    assert_bad_input(strand_drone_add(world, &def, NULL, &test_error), message);
    assert_ok(strand_drone_add(world, NULL, NULL, &test_error));
    run_for(world, 0.1);
    strand_world_destroy(world);
}

TEST(a_bad_drone_is_refused_with_its_setting_and_cause)
{
    DEFAULTS(drone, good);
    strand_drone_def def = good;
    def.mass = 6;
    assert_drone_refused(def, "drone.mass: 6 kg is too heavy for four rotors");
    def = good;
    def.rotor_radius = 0.3;
    assert_drone_refused(def, "drone.rotor_radius");
    def = good;
    def.land_at = 0.5;
    assert_drone_refused(def, "drone.land_at");
    def = good;
    def.position.z = NAN;
    assert_drone_refused(def, "drone.position");
    def = good;
    const strand_mission_def mission = mission_of(STRAND_MISSION_FOLLOW, "car", vec3(0, 0, 0));
    def.mission = &mission;
    assert_drone_refused(def, "mission.target");
}

RUN_TESTS(CASE(it_holds_its_place_in_a_steady_wind),
          CASE(hovering_drains_the_battery_as_momentum_theory_says),
          CASE(a_jump_of_the_goal_is_no_jump_in_the_rotors_and_no_overshoot),
          CASE(it_recovers_from_a_backflip_in_which_the_picture_turns_over),
          CASE(it_crosses_dune_jetty_and_wall_without_contact_at_any_speed),
          CASE(it_lands_on_a_jetty_and_takes_off_again),
          CASE(without_thrust_it_falls_and_no_controller_runs),
          CASE(the_gimbal_levels_the_picture_up_to_its_stops),
          CASE(a_bad_drone_is_refused_with_its_setting_and_cause))
