#include "tow.h"

#include <strand/obstacle.h>

static strand_world *driven_boat(double swell, Vec3 position, double heading_deg)
{
    TowPlan plan = tow_plan();
    plan.swell = swell;
    plan.boat.position = position;
    plan.boat.heading_deg = heading_deg;
    plan.boat.autopilot = false;
    return boat_create(plan);
}

TEST(it_floats_at_its_draft_and_rides_the_swell)
{
    strand_world *world = driven_boat(0.0, vec3(0, -300, 7), 0);
    Range still[] = {RANGE("boat.z"), RANGE("boat.ground_speed")};
    run_watching(world, 3, still, 2);
    assert_near(still[0].least, 0, 1e-6);
    assert_near(still[0].most + still[1].most, 0, 1e-6);
    strand_world_destroy(world);

    world = driven_boat(0.6, vec3(0, -300, 0), 45);
    Range riding[] = {RANGE("boat.roll"), RANGE("boat.pitch")};
    for (int i = 0; i < 40; i++) {
        run_watching(world, 0.5, riding, 2);
        strand_sea_point sea;
        assert_ok(strand_sea_sample(world, get(world, "boat.x"), get(world, "boat.y"),
                                    strand_world_time(world), &sea, &test_error));
        assert_near(get(world, "boat.z"), sea.height, 0.1);
    }
    assert_that(riding[0].most > 0.01 && riding[1].most > 0.01);
    strand_world_destroy(world);
}

TEST(under_thrust_the_bow_rises_and_it_reaches_the_speed_that_its_drag_allows)
{
    strand_world *world = driven_boat(0.0, vec3(0, -300, 0), 0);
    set(world, "boat.throttle", 1);
    run_for(world, 1.5);
    assert_between(degrees(-get(world, "boat.pitch")), 1, 6);
    run_for(world, 20);
    assert_within_percent(get(world, "boat.speed"), sqrt(9000.0 / 20.0), 1);
    set(world, "boat.throttle", -1);
    run_for(world, 12);
    assert_that(get(world, "boat.speed") < -3.0);
    strand_world_destroy(world);
}

TEST(in_a_turn_it_heels_and_its_stern_drifts_out)
{
    strand_world *world = driven_boat(0.0, vec3(0, -300, 0), 0);
    set(world, "boat.throttle", 0.4);
    set(world, "boat.steering", 0.6);
    run_for(world, 20);
    assert_that(get(world, "boat.yaw_rate") > 0.2);
    assert_between(degrees(get(world, "boat.roll")), 2, 15);
    assert_between(degrees(-get(world, "boat.sideslip")), 4, 20);
    strand_world_destroy(world);
}

TEST(full_lock_at_full_speed_does_not_capsize_it)
{
    strand_world *world = driven_boat(0.5, vec3(0, -300, 0), 0);
    Range roll = RANGE("boat.roll");
    set(world, "boat.throttle", 1);
    run_for(world, 10);
    for (int i = 0; i < 4; i++) {
        set(world, "boat.steering", i % 2 ? 1 : -1);
        run_watching(world, 4, &roll, 1);
    }
    assert_between(degrees(greater(roll.most, -roll.least)), 5, 35);
    strand_world_destroy(world);
}

TEST(on_the_beach_the_propeller_runs_dry_and_the_hull_stays_put)
{
    strand_world *world = driven_boat(0.4, vec3(0, -120, 0), 90);
    set(world, "boat.throttle", 1);
    run_for(world, 3);
    const double loaded_rpm = get(world, "boat.engine_rpm");
    run_until(world, "boat.touched", 1, 10);
    assert_between(get(world, "boat.y"), -25, -5);
    assert_between(run_until(world, "boat.stuck", 1, 8), 2, 8);
    assert_near(get(world, "boat.immersion") + get(world, "boat.thrust"), 0, 0);
    assert_that(get(world, "boat.engine_rpm") > 1.1 * loaded_rpm);
    const double y = get(world, "boat.y");
    run_for(world, 10);
    assert_that(y > 0.0);
    assert_near(get(world, "boat.y"), y, 1e-3);
    assert_int_equal(count_events(world, "aground", NULL), 1);
    assert_int_equal(count_events(world, "stuck", NULL), 1);
    strand_world_destroy(world);
}

TEST(stuck_goes_by_the_speed_over_the_ground_while_the_swell_lifts_the_hull)
{
    strand_world *world = driven_boat(1.6, vec3(0, -8, 0), 0);
    run_until(world, "boat.stuck", 1, 30);
    Range ranges[] = {RANGE("boat.vz"), RANGE("boat.stuck")};
    run_watching(world, 20, ranges, 2);
    assert_that(greater(ranges[0].most, -ranges[0].least) > 0.6);
    assert_near(ranges[1].least, 1, 0);
    strand_world_destroy(world);

    world = driven_boat(0.0, vec3(0, -300, 0), 0);
    run_for(world, 5);
    assert_near(get(world, "boat.stuck"), 0, 0);
    strand_world_destroy(world);
}

TEST(it_cannot_pass_through_a_pier)
{
    strand_world *world = driven_boat(0.0, vec3(0, -300, 0), 0);
    DEFAULTS(obstacle, pier);
    pier.position = vec3(12, -300, 0);
    pier.dimensions = vec3(2, 60, 6);
    assert_ok(strand_obstacle_add(world, &pier, NULL, &test_error));
    set(world, "boat.throttle", 0.2);
    Range x = RANGE("boat.x");
    run_watching(world, 10, &x, 1);
    assert_between(x.most, 7.5, 10);
    strand_world_destroy(world);
}

TEST(a_person_takes_over_and_the_helm_finds_its_track_again)
{
    TowPlan plan = tow_plan();
    plan.laps = plan.racetrack.clockwise = true;
    plan.boat.speed = 12;
    strand_world *world = boat_create(plan);
    run_for(world, 2);
    set(world, "boat.autopilot", 0);
    set(world, "boat.throttle", 0.3);
    set(world, "boat.steering", -0.5);
    run_for(world, 7);
    assert_near(get(world, "boat.steering"), -0.5, 0);
    assert_near(get(world, "boat.on_straight"), 0, 0);
    set(world, "boat.autopilot", 1);
    run_until(world, "boat.on_straight", 1, 90);
    assert_near(get(world, "boat.speed"), 12, 0.3);
    set(world, "boat.manoeuvre", STRAND_MANOEUVRE_STOP);
    run_for(world, 20);
    assert_between(get(world, "boat.speed"), 0, 4);
    assert_near(get(world, "boat.throttle"), 0, 0);
    strand_world_destroy(world);
}

/* Each is refused, and leaves the world as it was: the defaults can still be added. */
static void assert_boat_refused(TowPlan plan, const char *message)
{
    strand_world *world = seaside_create(0, &plan.wind, 0);
    plan.boat.racetrack = plan.laps ? &plan.racetrack : NULL;
    assert_bad_input(strand_boat_add(world, &plan.boat, NULL, &test_error), message);
    assert_ok(strand_boat_add(world, NULL, NULL, &test_error));
    strand_world_destroy(world);
}

static void assert_parasail_refused(TowPlan plan, const char *message)
{
    strand_world *world = boat_create(plan);
    const strand_body_motion before = motion_of(world, "boat");
    const int32_t channels = strand_channel_count(world);
    assert_bad_input(strand_parasail_add(world, &plan.parasail, NULL, &test_error), message);
    assert_int_equal(strand_channel_count(world), channels);
    assert_vec_near(motion_of(world, "boat").velocity, before.velocity, 1e-12);
    run_for(world, 0.1);
    strand_world_destroy(world);
}

#define REFUSED(by, change, message) \
    do {                             \
        TowPlan plan = tow_plan();   \
        change;                      \
        by(plan, message);           \
    } while (0)

TEST(a_bad_boat_is_refused_with_its_setting_and_cause)
{
    REFUSED(assert_boat_refused, (plan.laps = true, plan.racetrack.center.y = 200),
            "boat.racetrack: starts on dry land at (-150, 120)");
    REFUSED(assert_boat_refused, (plan.laps = true, plan.racetrack.center.y = -50),
            "boat.racetrack: runs in shallows");
    REFUSED(assert_boat_refused, (plan.laps = true, plan.racetrack.radius = 0),
            "racetrack.radius: is 0");
    REFUSED(assert_boat_refused, plan.boat.mass = NAN, "boat.mass");
    REFUSED(assert_boat_refused, plan.boat.speed = 40, "boat.speed: is 40 m/s, but its thrust");
    REFUSED(assert_boat_refused, (plan.boat.beam = 1, plan.boat.draft = 1), "boat.beam");
    REFUSED(assert_boat_refused, plan.boat.name = NULL, "boat.name");
}

TEST(a_bad_parasail_is_refused_with_its_setting_and_cause)
{
    REFUSED(assert_parasail_refused, plan.parasail.line_length = 0, "parasail.line_length: is 0");
    REFUSED(assert_parasail_refused, plan.parasail.links = 65, "parasail.links");
    REFUSED(assert_parasail_refused, plan.parasail.height = 57, "parasail.height: is 57 m, but");
    REFUSED(assert_parasail_refused, plan.parasail.line_stiffness = 100, "rubber band");
    REFUSED(assert_parasail_refused, plan.parasail.boat = "baot", "the nearest is \"boat\"");
    REFUSED(assert_parasail_refused, plan.parasail.line_name = NULL, "parasail.line_name");
    REFUSED(assert_parasail_refused, plan.parasail.pilot_name = "boat", "parasail.pilot_name");
    REFUSED(assert_parasail_refused, plan.parasail.pilot_name = "canopy", "canopy");
    REFUSED(assert_parasail_refused, plan.boat.position.y = 50, "boat.position is on dry land");
    REFUSED(assert_parasail_refused, plan.boat.thrust = 2000, "but boat.thrust is 2000 N");
    REFUSED(assert_parasail_refused, (plan.laps = true, plan.racetrack.radius = 32),
            "make the radius larger than the line is long");
}

TEST(what_is_missing_is_named)
{
    strand_world *world = NULL;
    assert_ok(strand_world_create(NULL, &world, &test_error));
    assert_bad_input(strand_parasail_add(world, NULL, NULL, &test_error), "parasail: has no sea");
    assert_bad_input(strand_boat_add(world, NULL, NULL, &test_error), "boat: has no sea");
    strand_world_destroy(world);

    world = seaside_create(0, NULL, 0);
    assert_bad_input(strand_parasail_add(world, NULL, NULL, &test_error), "add `boat` first");
    strand_world_destroy(world);

    TowPlan plan = tow_plan();
    world = tow_create(plan);
    plan.parasail.name = "second";
    plan.parasail.line_name = "rope";
    plan.parasail.pilot_name = "guest";
    assert_bad_input(strand_parasail_add(world, &plan.parasail, NULL, &test_error), "already");
    const strand_id nothing = {0};
    assert_null(strand_boat_settings(world, nothing));
    assert_null(strand_parasail_settings(NULL, nothing));
    assert_int_equal(strand_parasail_line(world, nothing, NULL, 0), 0);
    assert_bad_input(strand_boat_add(NULL, NULL, NULL, &test_error), "NULL");
    strand_world_destroy(world);
}

RUN_TESTS(CASE(it_floats_at_its_draft_and_rides_the_swell),
          CASE(under_thrust_the_bow_rises_and_it_reaches_the_speed_that_its_drag_allows),
          CASE(in_a_turn_it_heels_and_its_stern_drifts_out),
          CASE(full_lock_at_full_speed_does_not_capsize_it),
          CASE(on_the_beach_the_propeller_runs_dry_and_the_hull_stays_put),
          CASE(stuck_goes_by_the_speed_over_the_ground_while_the_swell_lifts_the_hull),
          CASE(it_cannot_pass_through_a_pier),
          CASE(a_person_takes_over_and_the_helm_finds_its_track_again),
          CASE(a_bad_boat_is_refused_with_its_setting_and_cause),
          CASE(a_bad_parasail_is_refused_with_its_setting_and_cause),
          CASE(what_is_missing_is_named))
