#include "tow.h"

static TowPlan laps_plan(double wind_speed, double from_deg)
{
    TowPlan plan = tow_plan();
    plan.laps = true;
    plan.swell = 0.4;
    plan.wind.speed = wind_speed;
    plan.wind.from_deg = from_deg;
    return plan;
}

/* The short form begins just before a turn, and runs through it and a throttle cut. */
static void assert_laps_stay_dry(double wind_speed, double from_deg)
{
    TowPlan plan = laps_plan(wind_speed, from_deg);
    plan.boat.cuts = true;
    plan.racetrack.start = 280;
    strand_world *world = tow_create(plan);
    Range ranges[] = {RANGE("canopy.height"), RANGE("pilot.contact"), RANGE("line.slack"),
                      RANGE("pilot.load")};
    Range off_straight = RANGE("boat.cutting");
    while (test_is_long() ? get(world, "boat.laps") < 10 : strand_world_time(world) < 36) {
        run_watching(world, 0.1, ranges, COUNT_OF(ranges));
        if (get(world, "boat.on_straight") == 0.0) {
            run_watching(world, 0.002, &off_straight, 1);
        }
        assert_that(strand_world_time(world) < 1200);
    }
    print_message("%g m/s from %g: %.1f to %.1f m, %.2f g\n", wind_speed, from_deg, ranges[0].least,
                  ranges[0].most, ranges[3].most);
    assert_that(ranges[0].least > 24.0);
    assert_near(ranges[1].most, 0, 0);
    assert_near(ranges[2].most, 0, 0);
    assert_near(off_straight.most, 0, 0);
    assert_that(count_events(world, "throttle_cut", NULL) > 0);
    strand_world_destroy(world);
}

TEST(laps_keep_the_pilot_dry_in_still_air_and_in_a_breeze_from_any_side)
{
    assert_laps_stay_dry(3, 270);
    for (int side = 0; side < 4 && !test_is_sanitized(); side++) {
        assert_laps_stay_dry(side < 3 ? 3 : 0, 90 * side);
    }
}

typedef struct Cut {
    double cruising, slackest, jerk; /* N */
    double load, swing, lowest;
} Cut;

static Cut cut_for(double duration)
{
    TowPlan plan = tow_plan();
    plan.boat.cuts = true;
    plan.boat.cut_duration = duration;
    strand_world *world = tow_create(plan);
    run_until(world, "boat.cutting", 1, 10);
    const double cruising = get(world, "line.tension");
    Range during = RANGE("line.tension");
    run_watching(world, duration + 0.1, &during, 1);
    assert_near(get(world, "boat.throttle"), 1, 0);
    Range after[] = {RANGE("line.tension"), RANGE("pilot.load"), RANGE("canopy.height")};
    Range pulled = RANGE("pilot.swing");
    for (int i = 0; i < 700; i++) {
        run_watching(world, 0.008, after, COUNT_OF(after));
        run_watching(world, 0.002, i < 140 ? &pulled : after, 1);
    }
    const Cut cut = {cruising,      during.least, after[0].most,
                     after[1].most, pulled.most,  after[2].least};
    print_message("%g s: %.0f N, down to %.0f, up to %.0f; %.2f g, %.0f deg back, down to %.1f m\n",
                  duration, cut.cruising, cut.slackest, cut.jerk, cut.load, degrees(cut.swing),
                  cut.lowest);
    assert_near(run_until(world, "boat.cutting", 1, 30), 25 - 7.1 - duration, 0.01);
    strand_world_destroy(world);
    return cut;
}

TEST(a_short_cut_eases_the_line_and_the_pull_swings_the_pilot_backwards)
{
    const Cut cut = cut_for(0.8);
    assert_that(cut.slackest < cut.cruising * 2 / 3);
    assert_that(cut.load > 1.2);
    assert_that(cut.swing > radians(15));
}

TEST(a_long_cut_slackens_the_line_and_ends_in_a_jerk)
{
    const Cut cut = cut_for(3.0);
    assert_that(cut.slackest < 300);
    assert_that(cut.jerk > 2.0 * cut.cruising);
    assert_that(cut.load > 1.2);
}

TEST(a_turn_tighter_than_the_line_is_long_slackens_it)
{
    strand_world *world = tow_create(tow_plan());
    set(world, "boat.autopilot", 0);
    set(world, "boat.steering", 0.5);
    run_until(world, "line.slack", 1, 10);
    assert_that(get(world, "boat.speed") / get(world, "boat.yaw_rate") < 58);
    assert_int_equal(count_events(world, "line_slack", NULL), 1);
    strand_world_destroy(world);
}

TEST(on_a_stranded_boat_it_is_a_kite_in_12_and_comes_down_in_8)
{
    strand_world *world = tow_create(kite_plan(12));
    Range height = RANGE("canopy.height");
    run_watching(world, test_is_long() ? 300 : 10, &height, 1);
    assert_between(height.least, 33, 39);
    assert_near(get(world, "boat.y"), 8, 0.01);

    /* A crash is a result. */
    ramp(world, "wind.speed", 8, 4, NULL, 0);
    run_until(world, "canopy.state", 2, 30);
    run_for(world, 10);
    assert_int_equal(count_events(world, "canopy_landed", "sea"), 1);
    assert_near(get(world, "pilot.wellbeing"), STRAND_WELLBEING_JAIL_THE_CAPTAIN, 0);
    assert_near(get(world, "canopy.inflation"), 0, 0);
    assert_between(get(world, "canopy.height"), 0.2, 1.2);
    strand_world_destroy(world);
}

TEST(a_crashed_canopy_can_be_dragged_at_full_throttle)
{
    TowPlan plan = laps_plan(0, 0);
    plan.parasail.height = 6;
    strand_world *world = tow_create(plan);
    set(world, "boat.manoeuvre", STRAND_MANOEUVRE_STOP);
    run_until(world, "canopy.state", 2, 30);
    run_for(world, 5);
    set(world, "boat.autopilot", 0);
    set(world, "boat.throttle", 1);
    run_for(world, 10);
    assert_between(get(world, "boat.speed"), 1, 12);
    assert_between(get(world, "canopy.height"), -1, 2);
    strand_world_destroy(world);
}

static void assert_surfs(strand_world *world)
{
    set(world, "boat.manoeuvre", STRAND_MANOEUVRE_SURF);
    run_until(world, "boat.surf", 2, 100);
    assert_near(get(world, "boat.upwind") + get(world, "boat.on_straight"), 2, 0);
    run_until(world, "boat.surf", 3, 35);
    Range wet[] = {RANGE("pilot.contact"), RANGE("pilot.swing"), RANGE("pilot.wellbeing")};
    run_watching(world, 2.99, wet, COUNT_OF(wet));
    assert_near(get(world, "boat.surf"), 3, 0);
    run_watching(world, 5, wet, COUNT_OF(wet));
    run_until(world, "boat.surfs", 1, 15);
    assert_between(wet[0].most, 1, 3);
    assert_that(wet[1].most > radians(20));
    assert_that(wet[2].most <= STRAND_WELLBEING_VOMIT);
    assert_near(get(world, "boat.manoeuvre"), STRAND_MANOEUVRE_LAPS, 0);
    assert_int_equal(count_events(world, "surf_end", "wet"), 1);
}

TEST(the_surf_waits_for_the_upwind_straight)
{
    TowPlan plan = laps_plan(3, 180);
    plan.racetrack.start = 40;
    strand_world *world = tow_create(plan);
    set(world, "boat.manoeuvre", STRAND_MANOEUVRE_SURF);
    run_for(world, 2);
    assert_near(get(world, "boat.surf"), 1, 0);
    if (!test_is_sanitized()) {
        assert_surfs(world);
        assert_that(cos(get(world, "boat.yaw")) < 0.0);
    }
    strand_world_destroy(world);
}

static void assert_finale(TowPlan plan, double freshening, double blowing)
{
    strand_world *world = tow_create(plan);
    assert_surfs(world);

    Range laps[] = {RANGE("canopy.height"), RANGE("boat.touched")};
    ramp(world, "wind.speed", 12, freshening, laps, COUNT_OF(laps));
    run_watching(world, blowing, laps, COUNT_OF(laps));
    assert_near(get(world, "boat.reaching"), 1, 0);
    assert_that(laps[0].least > 12.0);
    assert_near(laps[1].most, 0, 0);

    set(world, "boat.manoeuvre", STRAND_MANOEUVRE_BEACH);
    run_until(world, "boat.touched", 1, 70);
    assert_near(get(world, "boat.throttle"), 1, 0);
    assert_that(get(world, "canopy.height") > 42);
    run_until(world, "boat.stuck", 1, 8);

    Range kite = RANGE("canopy.height");
    run_watching(world, 10, &kite, 1);
    ramp(world, "wind.from_deg", plan.wind.from_deg + 180, 60, &kite, 1);
    assert_that(kite.least > 12.0);
    ramp(world, "wind.speed", 0, 20, NULL, 0);
    run_until(world, "canopy.state", 1, 20);
    run_for(world, 8);
    print_message("laps above %.1f m, kite above %.1f m, boat %.0f m and canopy %.0f m inland\n",
                  laps[0].least, kite.least, get(world, "boat.y"), get(world, "canopy.y"));
    assert_between(get(world, "canopy.y"), 30, 80);
    assert_near(get(world, "pilot.contact"), 5, 0);
    assert_between(vec_length(motion_of(world, "canopy").velocity), 0, 0.05);
    assert_that(quat_rotate(motion_of(world, "canopy").pose.rotation, vec3(0, 0, 1)).z < 0.0);
    assert_int_equal(count_events(world, "canopy_landed", "sand"), 1);
    assert_int_equal(count_events(world, "wellbeing", "call the ambulance"), 0);
    assert_int_equal(count_events(world, "wellbeing", "jail the captain"), 0);
    strand_world_destroy(world);
}

TEST(surf_land_breeze_beach_run_kite_and_landing)
{
    TowPlan plan = laps_plan(3, 90);
    plan.step = test_is_sanitized() ? 0.01 : 0.0;
    assert_finale(plan, 30, 50);
    for (int i = 0; i < 12 && test_is_long(); i++) {
        plan = laps_plan(3, 60 + 30 * (i % 3));
        plan.racetrack.start = 97.0 * i;
        plan.racetrack.clockwise = i % 2;
        plan.wind.gusts = i < 6 ? 0.0 : 0.08;
        plan.wind.shear = i < 6 ? 0.0 : 0.11;
        plan.parasail.line_drag = i < 6 ? 0.0 : 1.2;
        plan.parasail.line_stiffness = i < 6 ? 0.0 : 1e5;
        assert_finale(plan, i % 4 == 0 ? 600 : 20.0 * (i % 4), 37.0 * (i + 1));
    }
}

TEST(a_restored_tow_goes_on_bit_for_bit)
{
    TowPlan plan = laps_plan(3, 20);
    plan.boat.cuts = true;
    plan.wind.gusts = plan.wind.shear = 0.1;
    plan.parasail.height = 12;
    plan.parasail.line_drag = 1.2;
    plan.parasail.line_stiffness = 1e5;
    strand_world *world = tow_create(plan);
    strand_world *twin = tow_create(plan);
    assert_twin_goes_on_alike(world, twin, 0.5);
    set(world, "canopy.target_height", 10);
    run_until(world, "boat.cutting", 1, 10);
    assert_twin_goes_on_alike(world, twin, 2);
    set(world, "boat.manoeuvre", STRAND_MANOEUVRE_STOP);
    run_until(world, "pilot.contact", 4, 30);
    assert_twin_goes_on_alike(world, twin, 4);
    strand_world_destroy(world);
    strand_world_destroy(twin);
}

RUN_TESTS(CASE(laps_keep_the_pilot_dry_in_still_air_and_in_a_breeze_from_any_side),
          CASE(a_short_cut_eases_the_line_and_the_pull_swings_the_pilot_backwards),
          CASE(a_long_cut_slackens_the_line_and_ends_in_a_jerk),
          CASE(a_turn_tighter_than_the_line_is_long_slackens_it),
          CASE(on_a_stranded_boat_it_is_a_kite_in_12_and_comes_down_in_8),
          CASE(a_crashed_canopy_can_be_dragged_at_full_throttle),
          CASE(the_surf_waits_for_the_upwind_straight),
          CASE(surf_land_breeze_beach_run_kite_and_landing),
          CASE(a_restored_tow_goes_on_bit_for_bit))
