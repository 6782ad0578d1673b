#include "dynamics/rig.h"

static const Vec3 origin = {0, 0, 0};
static const Vec3 along_x = {1, 0, 0};
static const Vec3 along_y = {0, 1, 0};
static const Vec3 along_z = {0, 0, 1};
static const Vec3 cube = {0.3, 0.3, 0.3};

TEST(a_force_acts_in_the_next_step_alone)
{
    Dynamics *dynamics = new_system(0);
    const BodyIndex body = dynamics_add_body(
        dynamics, &(BodyDef){at(5, 0, 0), vec3(0, 0, 1), 4, mat_diagonal(vec3(1, 2, 3)), false});
    dynamics_apply_force(dynamics, body, vec3(8, 0, 0), vec3(5, 0, 0));
    run(dynamics, STEP);
    assert_vec_near(dynamics_body(dynamics, body)->acceleration, vec3(2, 0, 0), 1e-12);
    assert_vec_near(dynamics_body(dynamics, body)->angular_acceleration, vec3(0, -4, 0), 1e-12);
    run(dynamics, STEP);
    assert_vec_near(dynamics_body(dynamics, body)->velocity, vec3(2 * STEP, 0, 0), 1e-12);
    dynamics_destroy(dynamics);
}

TEST(a_pendulum_on_two_hinges_has_its_period_and_loads_them_alike)
{
    Dynamics *dynamics = new_system(GRAVITY);
    const BodyIndex ground = add_fixed(dynamics, at(0, 0, 0));
    const BodyIndex bob = add_block(dynamics, vec3(0.02, 0, -1), 10, cube);
    const JointIndex left = join(dynamics, JOINT_REVOLUTE, bob, ground, vec3(0, 1, 0), along_y);
    const JointIndex right = join(dynamics, JOINT_REVOLUTE, bob, ground, vec3(0, -1, 0), along_y);
    const double period = 2 * PI * sqrt((1 + square(cube.x) / 6) / GRAVITY);
    run(dynamics, 1.25 * period);
    assert_near(dynamics_body(dynamics, bob)->center.x, 0, 2e-4);
    assert_within_percent(dynamics_body(dynamics, bob)->velocity.x, -0.02 * 2 * PI / period, 1);
    assert_within_percent(dynamics_joint_force(dynamics, left).z, 5 * GRAVITY, 0.5);
    assert_within_percent(dynamics_joint_force(dynamics, right).z, 5 * GRAVITY, 0.5);
    dynamics_destroy(dynamics);
}

TEST(each_joint_leaves_its_own_directions_free)
{
    static const struct {
        JointType type;
        Vec3 slides, turns;
    } cases[] = {
        {JOINT_SPHERICAL, {0, 0, 0}, {1, 1, 1}},          {JOINT_REVOLUTE, {0, 0, 0}, {0, 0, 1}},
        {JOINT_UNIVERSAL, {0, 0, 0}, {1, 1, 0}},          {JOINT_PRISMATIC, {0, 0, 1}, {0, 0, 0}},
        {JOINT_CYLINDRICAL, {0, 0, 1}, {0, 0, 1}},        {JOINT_POINT_LINE, {1, 0, 0}, {1, 1, 1}},
        {JOINT_POINT_PLANE, {1, 1, 0}, {1, 1, 1}},        {JOINT_WELD, {0, 0, 0}, {0, 0, 0}},
        {JOINT_REVOLUTE_PRISMATIC, {1, 0, 0}, {0, 0, 1}}, {JOINT_DISTANCE, {0, 1, 1}, {1, 1, 1}},
        {JOINT_ANGLE_DRIVE, {0, 0, 0}, {0, 0, 0}},        {JOINT_BRAKE, {1, 1, 1}, {1, 1, 1}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Dynamics *dynamics = new_system(0);
        const BodyIndex ground = add_fixed(dynamics, pose_of(cube, quat_from_angles(cube)));
        const BodyIndex body = add_block(dynamics, origin, 1, cube);
        const JointIndex joint = dynamics_add_joint(
            dynamics, &(JointDef){cases[i].type, body, ground, at(0, 0, 0), .far_point = along_x});
        const Vec3 ones = {1, 1, 1};
        dynamics_place_body(dynamics, body, at(0, 0, 0), ones, ones);
        run(dynamics, STEP);
        assert_vec_near(dynamics_body(dynamics, body)->velocity, cases[i].slides, 1e-6);
        assert_vec_near(dynamics_body(dynamics, body)->angular_velocity, cases[i].turns, 1e-6);
        assert_vec_near(dynamics_joint_force(dynamics, joint),
                        vec_scale(vec_sub(cases[i].slides, ones), 1 / STEP), 1e-3);
        dynamics_destroy(dynamics);
    }
}

TEST(a_massless_arm_stays_closed_on_a_tumbling_body)
{
    Dynamics *dynamics = new_system(0);
    const BodyIndex hull = add_block(dynamics, origin, 100, vec3(2, 2, 2));
    const BodyIndex end = add_block(dynamics, vec3(1.3, 1, 0.5), 1, cube);
    dynamics_add_joint(dynamics, &(JointDef){JOINT_REVOLUTE_SPHERICAL, hull, end, at(1, 1, 0.5),
                                             .far_point = vec3(1.3, 1, 0.5)});
    dynamics_place_body(dynamics, hull, at(0, 0, 0), origin, vec3(1, 2, 0.5));
    run(dynamics, 1);
    const Vec3 local =
        pose_unapply(dynamics_body(dynamics, hull)->pose, dynamics_body(dynamics, end)->center);
    assert_near(local.z, 0.5, 1e-4);
    assert_near(hypot(local.x - 1, local.y - 1), 0.3, 1e-4);
    dynamics_destroy(dynamics);
}

TEST(drives_stand_where_they_are_told_and_carry_the_load)
{
    Dynamics *dynamics = new_system(GRAVITY);
    const BodyIndex ground = add_fixed(dynamics, at(0, 0, 0));
    const BodyIndex lever = add_block(dynamics, along_x, 2, cube);
    const BodyIndex slider = add_block(dynamics, origin, 3, cube);
    const JointIndex motor = join(dynamics, JOINT_ANGLE_DRIVE, lever, ground, origin, along_y);
    const JointIndex jack = join(dynamics, JOINT_LINEAR_DRIVE, slider, ground, origin, along_z);
    dynamics_drive_joint(dynamics, motor, 0.5);
    dynamics_drive_joint(dynamics, jack, 0.2);
    run(dynamics, 0.6);
    assert_vec_near(dynamics_body(dynamics, lever)->center, vec3(cos(0.5), 0, -sin(0.5)), 1e-7);
    assert_vec_near(dynamics_body(dynamics, slider)->center, vec3(0, 0, 0.2), 1e-7);
    assert_vec_near(dynamics_joint_torque(dynamics, motor), vec3(0, -2 * GRAVITY * cos(0.5), 0),
                    1e-4);
    assert_vec_near(dynamics_joint_force(dynamics, jack), vec3(0, 0, 3 * GRAVITY), 1e-4);
    dynamics_destroy(dynamics);
}

TEST(a_brake_slips_at_its_limit_and_then_holds)
{
    Dynamics *dynamics = new_system(0);
    const BodyIndex ground = add_fixed(dynamics, at(0, 0, 0));
    const BodyIndex wheel = add_block(dynamics, origin, 12, vec3(1, 1, 1));
    join(dynamics, JOINT_REVOLUTE, wheel, ground, origin, along_y);
    const JointIndex brake = join(dynamics, JOINT_BRAKE, wheel, ground, origin, along_y);
    dynamics_place_body(dynamics, wheel, at(0, 0, 0), origin, vec3(0, 80, 0));
    dynamics_drive_joint(dynamics, brake, 200);
    run(dynamics, 0.4);
    assert_near(dynamics_body(dynamics, wheel)->angular_velocity.y, 40, 1e-6);
    assert_near(dynamics_joint_torque(dynamics, brake).y, -200, 1e-6);
    run(dynamics, 0.5);
    dynamics_apply_torque(dynamics, wheel, vec3(0, 199, 0));
    run(dynamics, STEP);
    assert_near(dynamics_body(dynamics, wheel)->angular_velocity.y, 0, 1e-8);
    dynamics_destroy(dynamics);
}

TEST(gears_and_a_clutch_pass_torque_by_their_laws)
{
    Dynamics *dynamics = new_system(0);
    ShaftIndex shafts[4];
    for (int i = 0; i < 4; i++) {
        shafts[i] = dynamics_add_shaft(dynamics, 1);
    }
    const CouplingIndex gear = dynamics_add_coupling(
        dynamics, &(CouplingDef){COUPLING_GEAR, {shafts[0], shafts[1]}, .ratio = 3});
    const CouplingIndex clutch = dynamics_add_coupling(
        dynamics, &(CouplingDef){.type = COUPLING_CLUTCH, .shafts = {shafts[2], shafts[3]}});
    dynamics_set_coupling(dynamics, gear, 0.5);
    dynamics_set_coupling(dynamics, clutch, 10);
    dynamics_set_shaft_speed(dynamics, shafts[2], 8);
    dynamics_apply_shaft_torque(dynamics, shafts[0], 125);
    run(dynamics, STEP);
    assert_near(dynamics_coupling_torque(dynamics, gear, 0), -25, 1e-6);
    assert_near(dynamics_coupling_torque(dynamics, gear, 1), 50, 1e-6);
    assert_near(dynamics_coupling_torque(dynamics, clutch, 1), 10, 1e-9);
    run(dynamics, 0.5);
    assert_near(dynamics_shaft_speed(dynamics, shafts[1]), 50 * STEP, 1e-8);
    assert_near(dynamics_shaft_speed(dynamics, shafts[2]), 4, 1e-8);
    assert_near(dynamics_shaft_speed(dynamics, shafts[3]), 4, 1e-8);
    dynamics_destroy(dynamics);
}

static double linear_spring(const void *stiffness, double length, double rate)
{
    return *(const double *)stiffness * (1 - length) - 100 * rate;
}

TEST(springs_and_bushings_give_way_by_hookes_law)
{
    static const double stiffness = 2000;
    Dynamics *dynamics = new_system(GRAVITY);
    const BodyIndex ground = add_fixed(dynamics, at(0, 0, 0));
    const BodyIndex hanging = add_block(dynamics, vec3(0, 0, -1), 5, cube);
    const BodyIndex arm = add_block(dynamics, along_x, 5, cube);
    const SpringIndex spring = dynamics_add_spring(
        dynamics, &(SpringDef){ground, hanging, origin, vec3(0, 0, -1), linear_spring, &stiffness});
    dynamics_add_joint(dynamics, &(JointDef){JOINT_WELD, arm, ground, at(0, 0, 0),
                                             .bushing = {1e7, 1e3, 1e4, 100}});
    run(dynamics, 2);
    const double weight = 5 * GRAVITY;
    assert_near(dynamics_spring(dynamics, spring).length, 1 + weight / stiffness, 1e-6);
    assert_near(dynamics_spring(dynamics, spring).force, -weight, 1e-3);
    assert_within_percent(dynamics_body(dynamics, arm)->pose.position.z,
                          -weight / 1e7 - weight / 1e4, 0.01);
    dynamics_destroy(dynamics);
}

/* Whatever its length, from a winch's last metres to the whole line. */
TEST(a_light_rope_between_heavy_bodies_is_stable_under_9_kn)
{
    enum { LINKS = 10 };
    static const double link_lengths[] = {5.8, 0.5};
    for (size_t k = 0; k < COUNT_OF(link_lengths); k++) {
        const double length = link_lengths[k];
        Dynamics *dynamics = new_system(GRAVITY);
        const BodyIndex boat = add_block(dynamics, origin, 1500, vec3(6, 2, 1));
        BodyIndex last = boat;
        JointIndex joint = DYNAMICS_NONE;
        for (int i = 0; i <= LINKS; i++) {
            const BodyIndex next =
                i < LINKS ? add_block(dynamics, vec3((i + 0.5) * length, 0, 0), 0.6,
                                      vec3(length, 0.01, 0.01))
                          : add_block(dynamics, vec3(i * length, 0, 0), 95, vec3(1, 1, 1));
            joint = join(dynamics, JOINT_SPHERICAL, next, last, vec3(i * length, 0, 0), along_z);
            last = next;
        }
        for (int step = 0; step < 2500; step++) {
            const Vec3 pull = {9000, step < 100 ? 300 : 0, 0};
            dynamics_apply_force(dynamics, last, pull, dynamics_body(dynamics, last)->center);
            dynamics_apply_force(dynamics, boat, vec_neg(pull),
                                 dynamics_body(dynamics, boat)->center);
            run(dynamics, STEP);
            assert_within_percent(vec_length(dynamics_joint_force(dynamics, joint)), 9000.0, 5);
        }
        assert_between(dynamics_largest_gap(dynamics), 0, 1e-4);
        dynamics_destroy(dynamics);
    }
}

TEST(joints_stay_closed_in_a_car_that_races_over_humps)
{
    Dynamics *dynamics = new_system(GRAVITY);
    add_road(dynamics);
    const Car car = add_car(dynamics, vec3(0, 0, 1));
    double fastest = 0;
    for (int step = 0; step < 4500; step++) {
        assert_ok(drive_car(dynamics, &car, step));
        assert_between(dynamics_largest_gap(dynamics), 0, 1e-4);
        fastest =
            greater(fastest, vec_length(dynamics_body(dynamics, car.wheels[0])->angular_velocity));
    }
    assert_that(fastest > 80);
    dynamics_destroy(dynamics);
}

TEST(a_failed_add_is_reported_once_asked_and_can_be_rolled_back)
{
    Dynamics *dynamics = new_system(GRAVITY);
    const BodyIndex ground = add_fixed(dynamics, at(0, 0, 0));
    const size_t mark = dynamics_mark(dynamics);
    const size_t size = dynamics_state_size(dynamics);
    add_car(dynamics, origin);
    const BodyIndex bad = add_block(dynamics, origin, -1, cube);
    assert_that(bad == DYNAMICS_NONE);
    assert_that(join(dynamics, JOINT_WELD, bad, ground, origin, along_z) == DYNAMICS_NONE);
    assert_bad_input(dynamics_commit(dynamics, &test_error), "mass must be above 0");
    dynamics_roll_back(dynamics, mark);
    run(dynamics, STEP);
    assert_that(dynamics_state_size(dynamics) == size);
    dynamics_destroy(dynamics);
}

TEST(a_force_that_is_not_finite_names_its_body)
{
    Dynamics *dynamics = new_system(GRAVITY);
    const Car car = add_car(dynamics, origin);
    dynamics_apply_torque(dynamics, car.wheels[2], vec3(NAN, 0, 0));
    BodyIndex culprit = DYNAMICS_NONE;
    assert_refused(dynamics_step(dynamics, STEP, &culprit, &test_error), STRAND_RUN_FAILED,
                   "finite");
    assert_that(culprit == car.wheels[2]);
    dynamics_destroy(dynamics);
}

RUN_TESTS(CASE(a_force_acts_in_the_next_step_alone),
          CASE(a_pendulum_on_two_hinges_has_its_period_and_loads_them_alike),
          CASE(each_joint_leaves_its_own_directions_free),
          CASE(a_massless_arm_stays_closed_on_a_tumbling_body),
          CASE(drives_stand_where_they_are_told_and_carry_the_load),
          CASE(a_brake_slips_at_its_limit_and_then_holds),
          CASE(gears_and_a_clutch_pass_torque_by_their_laws),
          CASE(springs_and_bushings_give_way_by_hookes_law),
          CASE(a_light_rope_between_heavy_bodies_is_stable_under_9_kn),
          CASE(joints_stay_closed_in_a_car_that_races_over_humps),
          CASE(a_failed_add_is_reported_once_asked_and_can_be_rolled_back),
          CASE(a_force_that_is_not_finite_names_its_body))
