/* Line, canopy and pilot against closed forms. */
#include "parasail/line.h"
#include "parasail/pilot.h"
#include "tow.h"
#include "world/parts.h"

static const double G = 9.81;

static BodyIndex add_anchor(Site *site, Vec3 at)
{
    return dynamics_add_body(site->dynamics, &(BodyDef){.pose = pose_of(at, quat_identity()),
                                                        .mass = 1,
                                                        .inertia = mat_diagonal(vec3(1, 1, 1)),
                                                        .fixed = true});
}

static double pilot_period(const strand_parasail_def *def)
{
    strand_world *world = seaside_create(0, NULL, 0);
    Site *site = world_site(world);
    Pilot pilot;
    assert_that(pilot_build(&pilot, site, def, add_anchor(site, vec3(0, 0, 30)),
                            quat_about(vec3(0, 1, 0), radians(5))));
    assert_ok(dynamics_commit(site->dynamics, &test_error));
    double crossings[5] = {0};
    size_t count = 0;
    while (count < COUNT_OF(crossings) && strand_world_time(world) < 20.0) {
        const double before = dynamics_body(site->dynamics, pilot.body)->center.x;
        pilot_apply_forces(&pilot, site);
        run_for(world, site->step);
        const double after = dynamics_body(site->dynamics, pilot.body)->center.x;
        if (before * after < 0.0) {
            crossings[count++] = strand_world_time(world) - site->step * after / (after - before);
        }
    }
    strand_world_destroy(world);
    return 0.5 * (crossings[4] - crossings[0]);
}

TEST(the_pilot_swings_with_a_persons_period_whatever_his_bodys_mass)
{
    DEFAULTS(parasail, def);
    const double gyration = person_inertia(&def).y / def.pilot_body_mass;
    const double period = 2.0 * PI * sqrt((gyration + square(def.hang)) / (G * def.hang));
    const double light = pilot_period(&def);
    print_message("period %.4f s, theory %.4f s\n", light, period);
    assert_within_percent(light, period, 2);
    def.pilot_body_mass = def.pilot_mass;
    assert_within_percent(pilot_period(&def), light, 0.01);
}

/* The sag of a catenary of that length between level ends. */
static double catenary_sag(double length, double span)
{
    double low = 1.0;
    double high = 1e4;
    for (int i = 0; i < 60; i++) {
        const double a = 0.5 * (low + high);
        *(2.0 * a * sinh(0.5 * span / a) > length ? &low : &high) = a;
    }
    return low * (cosh(0.5 * span / low) - 1.0);
}

TEST(the_line_falls_from_a_vee_into_a_catenary)
{
    DEFAULTS(parasail, def);
    def.line_drag = 1.2;
    const double span = 52.0;
    const double drop = sqrt(square(def.line_length) - square(span));
    Vec3 joints[11];
    for (int i = 0; i <= 10; i++) {
        joints[i] = vec3(span * i / 10, 0, 50 - drop * lesser(i, 10 - i) / 10);
    }
    strand_world *world = seaside_create(0, NULL, 0);
    Site *site = world_site(world);
    const BodyIndex from = add_anchor(site, joints[0]);
    const BodyIndex to = add_anchor(site, joints[10]);
    Line line;
    assert_that(
        line_build(&line, site, &def, &(LineRun){.tug = from, .towed = to, .joints = joints}));
    assert_ok(dynamics_commit(site->dynamics, &test_error));
    double least = INFINITY;
    double most = 0.0;
    while (strand_world_time(world) < 40.0) {
        line_apply_forces(&line, site);
        run_for(world, site->step);
        if (strand_world_time(world) > 35.0) {
            least = lesser(least, line_sag(&line, site));
            most = greater(most, line_sag(&line, site));
        }
    }
    const double sag = catenary_sag(def.line_length, span);
    print_message("sag %.3f to %.3f m, theory %.3f m\n", least, most, sag);
    assert_that(0.5 * drop > 1.1 * sag);
    assert_within_percent(least, sag, 3);
    assert_within_percent(most, sag, 3);
    strand_world_destroy(world);
}

/* N: lift less weight, and drag, with the nominal coefficients. */
static double balance_at(double airspeed)
{
    const double pressure = 0.5 * 1.225 * square(airspeed) * 27.0;
    return hypot(0.75 * pressure - 100.0 * G, 0.45 * pressure);
}

TEST(a_straight_begins_and_stays_in_trim)
{
    strand_world *world = tow_create(tow_plan());
    const double tension = get(world, "line.tension");
    Range ranges[] = {RANGE("canopy.z"), RANGE("pilot.load")};
    run_watching(world, 20, ranges, 2);
    assert_between(ranges[0].most - ranges[0].least, 0, 0.1);
    assert_near(ranges[1].most, 1, 0.01);
    assert_within_percent(get(world, "line.tension"), tension, 1);

    print_message("%.2f m/s, %.2f m, %.1f deg, %.0f N at the yoke, theory %.0f N\n",
                  get(world, "boat.speed"), get(world, "canopy.z"),
                  degrees(get(world, "line.elevation")), get(world, "line.yoke_tension"),
                  balance_at(get(world, "boat.speed")));
    assert_near(get(world, "canopy.z"), 32, 3);
    assert_near(degrees(get(world, "line.elevation")), 33, 5);
    assert_within_percent(get(world, "line.yoke_tension"), balance_at(get(world, "boat.speed")), 3);
    assert_between(get(world, "pilot.swing"), 0.02, 0.1);

    strand_id id;
    Vec3 points[11];
    assert_ok(strand_world_find(world, "canopy", &id, &test_error));
    assert_int_equal(strand_parasail_line(world, id, points, 11), 11);
    assert_vec_near(points[0], pose_apply(motion_of(world, "boat").pose, vec3(-0.5, 0, 1.2)), 1e-9);
    assert_vec_near(points[10], motion_of(world, "canopy").pose.position, 1e-3);
    strand_world_destroy(world);
}

TEST(the_helm_settles_on_a_new_height)
{
    TowPlan plan = tow_plan();
    plan.parasail.height = 15;
    strand_world *world = tow_create(plan);
    set(world, "canopy.target_height", 32);
    run_for(world, 25);
    Range height = RANGE("canopy.z");
    run_watching(world, 5, &height, 1);
    assert_near(height.least, 32, 0.3);
    assert_near(height.most, 32, 0.3);
    assert_near(degrees(get(world, "line.elevation")), 33, 5);
    strand_world_destroy(world);
}

TEST(a_line_stretches_by_hookes_law_and_air_drag_bows_it)
{
    TowPlan plan = kite_plan(12);
    strand_world *plain = tow_create(plan);
    plan.parasail.line_stiffness = 5e4;
    plan.parasail.line_drag = 1.2;
    strand_world *world = tow_create(plan);
    Range height = RANGE("canopy.z");
    run_watching(world, 5, &height, 1);
    run_for(plain, 5);
    assert_between(height.most - height.least, 0, 0.1);
    const double tension = 0.5 * (get(world, "line.tension") + get(world, "line.yoke_tension"));
    assert_within_percent(get(world, "line.stretch"), tension * 58 / 5e4, 1);

    /* A string under an even load w sags by w L² / 8T. */
    const double elevation = get(world, "line.elevation");
    const double load =
        0.1 * G * cos(elevation) + 0.5 * 1.225 * 1.2 * 0.012 * square(12 * sin(elevation));
    assert_within_percent(get(world, "line.sag"), load * square(58) / (8 * tension), 5);
    assert_that(get(world, "line.sag") > 1.4 * get(plain, "line.sag"));
    strand_world_destroy(plain);
    strand_world_destroy(world);
}

/* With a rod's own inertia these links would swing by more than two radians a step. */
TEST(short_light_links_hold_a_gale_at_long_steps)
{
    const struct {
        int32_t links;
        double step;
    } cases[] = {{64, 0.002}, {20, 0.01}, {1, 0.002}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TowPlan plan = kite_plan(24);
        plan.boat.mass = 5000;
        plan.parasail.links = cases[i].links;
        plan.step = cases[i].step;
        strand_world *world = tow_create(plan);
        set(world, "wind.speed", 25);
        run_for(world, 3);
        Range tension = RANGE("line.yoke_tension");
        run_watching(world, 1, &tension, 1);
        assert_within_percent(tension.least, balance_at(25), 8);
        assert_within_percent(tension.most, balance_at(25), 8);
        assert_between(dynamics_largest_gap(world_site(world)->dynamics), 0, 1e-3);
        strand_world_destroy(world);
    }
}

static void assert_returns_to_trim(Vec3 axis, double angle_deg)
{
    strand_world *world = tow_create(kite_plan(12));
    Site *site = world_site(world);
    BodyIndex body = DYNAMICS_NONE;
    assert_ok(site_find_body(site, "canopy", &body, &test_error));
    const Pose trim = dynamics_body(site->dynamics, body)->pose;
    const Quat upset = quat_mul(trim.rotation, quat_about(axis, radians(angle_deg)));
    dynamics_place_body(site->dynamics, body, pose_of(trim.position, upset), vec3(0, 0, 0),
                        vec3(0, 0, 0));
    run_for(world, 25);
    const Pose pose = motion_of(world, "canopy").pose;
    assert_between(
        degrees(vec_length(quat_to_turn(quat_mul(quat_inverse(trim.rotation), pose.rotation)))), 0,
        2);
    assert_near(pose.position.z, trim.position.z, 0.5);
    assert_near(get(world, "pilot.yaw"), radians(90), 0.05);
    strand_world_destroy(world);
}

TEST(tipped_or_turned_the_canopy_returns_to_its_trim)
{
    assert_returns_to_trim(vec3(1, 0, 0), 60);
    assert_returns_to_trim(vec3(0, 0, 1), 150);
    if (!test_is_sanitized()) {
        assert_returns_to_trim(vec3(0, 1, 0), 60);
        assert_returns_to_trim(vec3(0, 1, 0), -60);
    }
}

RUN_TESTS(CASE(the_pilot_swings_with_a_persons_period_whatever_his_bodys_mass),
          CASE(the_line_falls_from_a_vee_into_a_catenary),
          CASE(a_straight_begins_and_stays_in_trim), CASE(the_helm_settles_on_a_new_height),
          CASE(a_line_stretches_by_hookes_law_and_air_drag_bows_it),
          CASE(short_light_links_hold_a_gale_at_long_steps),
          CASE(tipped_or_turned_the_canopy_returns_to_its_trim))
