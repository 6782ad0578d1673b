#include "drive/proving_ground.h"

static void step(strand_world *world)
{
    assert_ok(strand_world_step(world, 1, &test_error));
}

TEST(it_stands_braked_until_a_pedal_is_set)
{
    strand_world *world = trial_create((Trial){0});
    assert_that(get(world, "car.brake") == 1 && get(world, "car.gear") == 1);
    assert_near(get(world, "car.engine_rpm"), 900, 5);
    run_for(world, 2);
    assert_near(get(world, "car.x"), 0, 0.03);
    set(world, "car.throttle", 0.5);
    run_for(world, 1);
    assert_that(get(world, "car.brake") == 0 && get(world, "car.speed") > 1);
    strand_world_destroy(world);
}

TEST(the_governor_keeps_the_engine_running_against_the_brakes)
{
    strand_world *world = trial_create((Trial){0});
    Range ranges[] = {RANGE("car.engine_rpm"), RANGE("car.throttle_applied")};
    run_watching(world, 2, ranges, COUNT_OF(ranges));
    assert_between(ranges[0].least, 700, 900);
    assert_between(ranges[1].most, 0.1, 0.3);
    assert_between(get(world, "car.fuel_flow") * 3600, 0.5, 3); /* kg/h: a large diesel at idle */
    assert_within_percent(get(world, "car.fuel_used"), 2 * get(world, "car.fuel_flow"), 15);
    strand_world_destroy(world);
}

TEST(the_selector_reverses_frees_and_parks)
{
    strand_world *world = trial_create((Trial){0});
    set(world, "car.selector", STRAND_SELECTOR_NEUTRAL);
    set(world, "car.throttle", 1);
    run_for(world, 1.5);
    assert_that(get(world, "car.gear") == 0 && get(world, "car.engine_rpm") > 2500);
    assert_near(get(world, "car.speed"), 0, 0.05);

    set(world, "car.selector", STRAND_SELECTOR_REVERSE);
    run_for(world, 3);
    assert_that(get(world, "car.gear") == -1);
    const double free_speed = get(world, "car.engine_rpm") * PI / 30 * 0.1 * 0.2 * 0.465;
    assert_between(-get(world, "car.speed"), 0.9 * free_speed, free_speed);

    set(world, "car.selector", STRAND_SELECTOR_PARK);
    run_for(world, 3);
    assert_near(get(world, "car.speed"), 0, 0.005);
    assert_that(count_events(world, "shift", "selector") == 3);
    strand_world_destroy(world);
}

TEST(reverse_waits_until_the_vehicle_has_slowed)
{
    strand_world *world = trial_create((Trial){.speed = 10});
    set(world, "car.selector", STRAND_SELECTOR_REVERSE);
    set(world, "car.brake", 0.4);
    run_until(world, "car.gear", -1, 5);
    assert_between(get(world, "car.speed"), 1.5, 2.0);
    strand_world_destroy(world);
}

TEST(it_shifts_up_from_16_and_30_kmh_and_selector_2_stays_in_second)
{
    strand_world *world = trial_create((Trial){0});
    set(world, "car.selector", STRAND_SELECTOR_SECOND);
    set(world, "car.throttle", 1);
    run_until(world, "car.gear", 2, 4);
    assert_between(get(world, "car.speed") / KMH, 15.5, 18);
    run_for(world, 4);
    assert_that(get(world, "car.gear") == 2 && get(world, "car.speed") > 30 * KMH);
    set(world, "car.selector", STRAND_SELECTOR_DRIVE);
    run_until(world, "car.gear", 3, 0.1);
    assert_that(count_events(world, "shift", "up") == 2 &&
                count_events(world, "shift", "down") == 0);
    strand_world_destroy(world);
}

TEST(a_start_at_speed_rolls_on_without_a_jolt)
{
    const char *const presets[] = {"hmmwv", "sedan"};
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        strand_world *world = trial_create((Trial){.preset = presets[i], .speed = 15});
        assert_that(get(world, "car.gear") >= 2);
        Range slip = RANGE("car.wheel0.slip");
        run_watching(world, 0.5, &slip, 1);
        assert_between(get(world, "car.speed"), 14.5, 15);
        assert_that(slip.least > -0.05 && slip.most < 0.05);
        strand_world_destroy(world);
    }
}

/* From rest the gears only go up, and when the climb is entered at speed they only go down. */
static void climb_dune(int climb_deg, double speed, strand_selector selector)
{
    strand_world *world =
        trial_create((Trial){.soil = STRAND_SOIL_DUNE, .climb_deg = climb_deg, .speed = speed});
    set(world, "car.selector", selector);
    set(world, "car.throttle", 1);
    for (int i = 0; i < (test_is_long() ? 400 : test_is_sanitized() ? 30 : 100); i++) {
        run_for(world, 0.1);
        set(world, "car.steering", clamp(-3 * get(world, "car.yaw"), -1, 1));
        if (get(world, "car.speed") < 8 * KMH && climb_deg > 4) {
            set(world, "car.locks", 1);
        }
    }
    const int ups = count_events(world, "shift", "up");
    const int downs = count_events(world, "shift", "down");
    print_message("%d degrees from %.0f m/s: %.2f m/s in gear %g after %d up and %d down\n",
                  climb_deg, speed, get(world, "car.speed"), get(world, "car.gear"), ups, downs);
    assert_that((speed > 0 ? ups : downs) == 0);
    assert_that(get(world, "car.speed") > 1 && (climb_deg > 0 || get(world, "car.gear") >= 2));
    strand_world_destroy(world);
}

TEST(the_gearbox_never_hunts_on_a_dune)
{
    for (int climb = test_is_sanitized() ? 14 : 0; climb <= 14; climb += test_is_long() ? 1 : 7) {
        climb_dune(climb, 0, STRAND_SELECTOR_DRIVE);
        climb_dune(climb, 40 * KMH, climb > 7 ? STRAND_SELECTOR_SECOND : STRAND_SELECTOR_DRIVE);
    }
}

static double worst_slip_in_emergency_stop(Trial trial, double *slowest_engine)
{
    trial.speed = 55 * KMH;
    strand_world *world = trial_create(trial);
    set(world, "car.throttle", 0.6);
    run_for(world, 0.3);
    set(world, "car.throttle", 0);
    set(world, "car.brake", 1);
    const double start = get(world, "car.x");
    double worst = 0;
    *slowest_engine = INFINITY;
    while (get(world, "car.speed") > 0.01) {
        step(world);
        *slowest_engine = lesser(*slowest_engine, get(world, "car.engine_rpm"));
        for (int wheel = 0; wheel < 4 && get(world, "car.speed") > 3; wheel++) {
            worst = lesser(worst, get_wheel(world, wheel, "slip"));
        }
        assert_that(strand_world_time(world) < 6);
    }
    print_message("stops in %.1f m, slip to %.2f, engine to %.0f rpm\n",
                  get(world, "car.x") - start, worst, *slowest_engine);
    strand_world_destroy(world);
    return worst;
}

TEST(in_an_emergency_stop_the_wheels_keep_turning_and_the_engine_running)
{
    const Trial trials[] = {{.tire = TMEASY_TIRE},
                            {.tire = TMEASY_TIRE, .soil = STRAND_SOIL_BEACH},
                            {.tire = RIGID_TIRE, .soil = STRAND_SOIL_BEACH}};
    double engine = 0;
    for (size_t i = test_is_sanitized() ? 2 : 0; i < COUNT_OF(trials); i++) {
        assert_between(worst_slip_in_emergency_stop(trials[i], &engine), -0.6, -0.1);
        assert_that(engine > 600);
    }
    assert_between(
        worst_slip_in_emergency_stop((Trial){.tire = TMEASY_TIRE, .stock = true}, &engine), -2,
        -0.99);
    assert_that(engine < 600);
}

TEST(traction_control_limits_the_slip_on_ice_and_keeps_the_pull)
{
    double speeds[2];
    double slips[2];
    for (int on = 0; on < 2; on++) {
        DEFAULTS(assists, assist);
        assist.traction_control = on;
        strand_world *world = trial_create(
            (Trial){.tire = TMEASY_TIRE, .friction = 0.2, .speed = 10, .assist = &assist});
        set(world, "car.throttle", 1);
        set(world, "car.selector", STRAND_SELECTOR_DRIVE);
        run_for(world, 3);
        speeds[on] = get(world, "car.speed");
        slips[on] = 0;
        for (int wheel = 0; wheel < 4; wheel++) {
            slips[on] = greater(slips[on], get_wheel(world, wheel, "slip"));
        }
        print_message("%.2f m/s, slip %.2f\n", speeds[on], slips[on]);
        assert_that(get(world, "car.traction_active") == on);
        strand_world_destroy(world);
    }
    assert_that(slips[0] > 0.45 && slips[1] < 0.3);
    assert_within_percent(speeds[1] - 10, speeds[0] - 10, 15);
}

/* With its left wheels on ice, an open differential gives the right ones no more than those get. */
TEST(real_locks_climb_where_open_differentials_and_the_files_own_locks_fail)
{
    DEFAULTS(obstacle, ice);
    ice.position = vec3(0, 1, 0);
    ice.dimensions = vec3(60, 1.6, 0.02);
    ice.friction = 0.1;
    double speeds[3];
    for (int i = 0; i < 3; i++) {
        DEFAULTS(assists, assist);
        assist.differential_locks = i != 1;
        strand_world *world = trial_create((Trial){.tire = TMEASY_TIRE,
                                                   .climb_deg = 12,
                                                   .obstacles = &ice,
                                                   .obstacle_count = 1,
                                                   .assist = &assist});
        set(world, "car.locks", i > 0);
        run_for(world, 0.5);
        set(world, "car.throttle", 0.7);
        run_for(world, 2);
        speeds[i] = get(world, "car.speed");
        for (int wheel = 1; wheel < 4 && i == 2; wheel++) {
            assert_near(get_wheel(world, wheel, "spin"), get_wheel(world, 0, "spin"), 0.05);
        }
        strand_world_destroy(world);
    }
    assert_that(speeds[0] < 0 && speeds[1] < 0 && speeds[2] > 1);
}

TEST(torque_reaches_the_wheels_by_the_ratios_of_the_files)
{
    strand_world *world = trial_create((Trial){.tire = TMEASY_TIRE, .climb_deg = 8});
    set(world, "car.selector", STRAND_SELECTOR_SECOND);
    set(world, "car.throttle", 0.4);
    run_for(world, 8);
    for (int wheel = 0; wheel < 4; wheel++) {
        assert_within_percent(get_wheel(world, wheel, "torque"),
                              get(world, "car.output_torque") / 0.2 / 4, 2);
    }
    assert_near(get(world, "car.engine_load"), get(world, "car.engine_torque") / (793 - 62), 0.001);
    strand_world_destroy(world);
}

TEST(the_assists_work_with_every_preset)
{
    const strand_preset *preset = NULL;
    for (int i = 0; (preset = strand_preset_list(i)) && preset->name;
         i += test_is_sanitized() ? 16 : 1) {
        strand_world *world = trial_create((Trial){.preset = preset->name});
        set(world, "car.throttle", 1);
        run_for(world, test_is_long() ? 20 : 6);
        const double speed = get(world, "car.speed");
        const int ups = count_events(world, "shift", "up");
        const int downs = count_events(world, "shift", "down");

        set(world, "car.throttle", 0);
        set(world, "car.brake", 1);
        const double start = strand_world_time(world);
        double worst = 0;
        while (get(world, "car.speed") > 0.05 && strand_world_time(world) < start + 15) {
            step(world);
            for (int wheel = 0; wheel < 4 && get(world, "car.speed") > 5; wheel++) {
                worst = lesser(worst, get_wheel(world, wheel, "slip"));
            }
        }
        print_message(
            "%-18s %5.1f m/s after %d shifts up and %d down; stops in %.1f s with slip to %.2f\n",
            preset->name, speed, ups, downs, strand_world_time(world) - start, worst);

        assert_that(speed > 3 && downs == 0);
        assert_that(get(world, "car.speed") <= 0.05 && worst > -0.7);
        strand_world_destroy(world);
    }
}

RUN_TESTS(CASE(it_stands_braked_until_a_pedal_is_set),
          CASE(the_governor_keeps_the_engine_running_against_the_brakes),
          CASE(the_selector_reverses_frees_and_parks),
          CASE(reverse_waits_until_the_vehicle_has_slowed),
          CASE(it_shifts_up_from_16_and_30_kmh_and_selector_2_stays_in_second),
          CASE(a_start_at_speed_rolls_on_without_a_jolt), CASE(the_gearbox_never_hunts_on_a_dune),
          CASE(in_an_emergency_stop_the_wheels_keep_turning_and_the_engine_running),
          CASE(traction_control_limits_the_slip_on_ice_and_keeps_the_pull),
          CASE(real_locks_climb_where_open_differentials_and_the_files_own_locks_fail),
          CASE(torque_reaches_the_wheels_by_the_ratios_of_the_files),
          CASE(the_assists_work_with_every_preset))
