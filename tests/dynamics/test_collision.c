#include "dynamics/rig.h"

static const Vec3 still = {0, 0, 0};
static const Vec3 up = {0, 0, 1};
static const Vec3 far_out = {4000, -3000, 0};

static const Vec3 corners[] = {{-0.5, -0.5, -0.5}, {0.5, -0.5, -0.5}, {-0.5, 0.5, -0.5},
                               {0.5, 0.5, -0.5},   {-0.5, -0.5, 0.5}, {0.5, -0.5, 0.5},
                               {-0.5, 0.5, 0.5},   {0.5, 0.5, 0.5}};
static const uint32_t sides[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};

/* Of any type, one metre across. */
static ShapeDef unit_shape(ShapeType type)
{
    return (ShapeDef){type,  at(0, 0, 0),     vec3(1, 1, 1),  corners, COUNT_OF(corners),
                      sides, COUNT_OF(sides), .friction = 0.6};
}

/* A block 8 m square, whose top lies at the pose. */
static BodyIndex add_slab(Dynamics *dynamics, ShapeType type, Pose pose)
{
    Vec3 points[COUNT_OF(corners)];
    ShapeDef shape = unit_shape(type);
    shape.pose = at(0, 0, -0.5);
    shape.lengths = vec3(8, 8, 1);
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        points[i] = vec_mul(corners[i], shape.lengths);
    }
    shape.points = points;
    const BodyIndex slab = add_fixed(dynamics, pose);
    dynamics_add_shape(dynamics, slab, &shape);
    return slab;
}

static BodyIndex add_solid(Dynamics *dynamics, ShapeType type, Vec3 position, double mass)
{
    const BodyIndex body = add_block(dynamics, position, mass, vec3(1, 1, 1));
    const ShapeDef shape = unit_shape(type);
    dynamics_add_shape(dynamics, body, &shape);
    return body;
}

/* Of radius 0.5 m, with its axle along Y. */
static BodyIndex add_tire(Dynamics *dynamics)
{
    const BodyIndex wheel = add_block(dynamics, still, 50, vec3(1, 0.3, 1));
    dynamics_add_shape(dynamics, wheel,
                       &(ShapeDef){SHAPE_CYLINDER, pose_of(still, quat_z_along(vec3(0, 1, 0))),
                                   vec3(1, 0, 0.3), .sensor = true});
    return wheel;
}

static size_t sense(Dynamics *dynamics, BodyIndex wheel, Vec3 center, const Contact **contacts)
{
    dynamics_place_body(dynamics, wheel, pose_of(center, quat_about(vec3(0, 1, 0), center.x)),
                        still, still);
    assert_ok(dynamics_collide(dynamics, &test_error));
    return dynamics_contacts(dynamics, wheel, contacts);
}

static const ShapeType flat_types[] = {SHAPE_BOX, SHAPE_HULL, SHAPE_MESH};

TEST(a_tire_feels_one_exact_contact_across_seams_far_from_the_origin)
{
    for (size_t i = 0; i < COUNT_OF(flat_types); i++) {
        Dynamics *dynamics = new_system(0);
        add_slab(dynamics, flat_types[i], at(far_out.x - 4, far_out.y, 0));
        add_slab(dynamics, flat_types[i], at(far_out.x + 4, far_out.y, 0));
        const BodyIndex wheel = add_tire(dynamics);
        for (int k = -500; k <= 500; k++) {
            const Vec3 foot = vec_add(far_out, vec3(0.01 * k, 0.2, 0));
            const Contact *contact = NULL;
            assert_that(sense(dynamics, wheel, vec_add_scaled(foot, up, 0.47), &contact) == 1);
            assert_near(contact->depth, 0.03, 2e-4);
            assert_vec_near(contact->point, foot, 1e-3);
            assert_vec_near(contact->normal, up, 1e-4);
            assert_near(contact->friction, 0.6, 0);
        }
        run(dynamics, STEP);
        assert_vec_near(dynamics_body(dynamics, wheel)->velocity, still, 0);
        dynamics_destroy(dynamics);
    }
}

TEST(a_tire_at_a_kerb_feels_the_road_and_the_edge)
{
    for (size_t i = 0; i < COUNT_OF(flat_types); i++) {
        Dynamics *dynamics = new_system(0);
        const BodyIndex road = add_slab(dynamics, flat_types[i], at(0, 0, 0));
        const BodyIndex kerb = add_slab(dynamics, flat_types[i], at(4.36, 0, 0.22));
        const BodyIndex wheel = add_tire(dynamics);
        const Contact *contacts = NULL;
        assert_that(sense(dynamics, wheel, vec3(0, 0, 0.49), &contacts) == 2);
        assert_that(contacts[0].other == kerb && contacts[1].other == road);
        assert_near(contacts[0].depth, 0.05, 0.01); /* Edges are rounded by 2 cm. */
        assert_vec_near(contacts[0].normal, vec3(-0.8, 0, 0.6), 0.02);
        dynamics_set_colliding(dynamics, kerb, false);
        assert_that(sense(dynamics, wheel, vec3(0, 0, 0.49), &contacts) == 1);
        dynamics_destroy(dynamics);
    }
}

TEST(every_shape_comes_to_rest_on_every_floor_whatever_its_mass)
{
    static const double masses[] = {0.4, 2500};
    for (size_t floor = 0; floor < COUNT_OF(flat_types); floor++) {
        for (int k = 0; k < 2 * (SHAPE_MESH + 1); k++) {
            Dynamics *dynamics = new_system(GRAVITY);
            add_slab(dynamics, flat_types[floor], pose_of(far_out, quat_identity()));
            const Vec3 start = vec_add(far_out, vec3(0.2, 0.1, 1.5));
            const BodyIndex body = add_solid(dynamics, (ShapeType)(k / 2), start, masses[k % 2]);
            run(dynamics, 0.5);
            for (int step = 0; step < 400; step++) {
                run(dynamics, STEP);
                assert_between(dynamics_body(dynamics, body)->center.z, 0.3, 0.6);
            }
            const BodyState *rest = dynamics_body(dynamics, body);
            assert_between(rest->center.z, 0.45, 0.501);
            assert_vec_near(vec_flat(rest->center), vec_flat(start), 0.1);
            assert_vec_near(rest->velocity, still, 0.05);
            assert_vec_near(rest->axes.z, up, 0.02);
            dynamics_destroy(dynamics);
        }
    }
}

TEST(a_ball_sinks_as_hertz_says)
{
    Dynamics *dynamics = new_system(GRAVITY);
    add_slab(dynamics, SHAPE_BOX, at(0, 0, 0));
    const BodyIndex ball = add_solid(dynamics, SHAPE_SPHERE, vec3(0, 0, 0.5), 640);
    run(dynamics, 1);
    const double modulus = 1e7 / (2 * (1 - square(0.3)));
    const double depth = pow(640 * GRAVITY / (4.0 / 3.0 * modulus * sqrt(0.1)), 2.0 / 3.0);
    assert_within_percent(0.5 - dynamics_body(dynamics, ball)->center.z, depth, 0.1);
    dynamics_destroy(dynamics);
}

TEST(a_crate_slides_as_coulomb_says)
{
    Dynamics *dynamics = new_system(GRAVITY);
    add_slab(dynamics, SHAPE_BOX, at(0, 0, 0));
    const BodyIndex crate = add_solid(dynamics, SHAPE_BOX, vec3(-2, 0, 0.5), 50);
    run(dynamics, 0.2);
    dynamics_place_body(dynamics, crate, dynamics_body(dynamics, crate)->pose, vec3(4, 0, 0),
                        still);
    run(dynamics, 1);
    assert_within_percent(dynamics_body(dynamics, crate)->center.x + 2, 16 / (2 * 0.6 * GRAVITY),
                          3);
    dynamics_destroy(dynamics);
}

TEST(a_collision_keeps_momentum_and_a_group_passes_through_itself)
{
    for (int32_t group = 0; group < 2; group++) {
        Dynamics *dynamics = new_system(0);
        ShapeDef shape = unit_shape(SHAPE_SPHERE);
        shape.group = group;
        const BodyIndex heavy = add_block(dynamics, still, 2500, vec3(1, 1, 1));
        const BodyIndex light = add_block(dynamics, vec3(5, 0, 0), 0.4, vec3(1, 1, 1));
        dynamics_add_shape(dynamics, heavy, &shape);
        dynamics_add_shape(dynamics, light, &shape);
        dynamics_place_body(dynamics, heavy, at(0, 0, 0), vec3(15, 0, 0), still);
        run(dynamics, 0.5);
        const double speed = dynamics_body(dynamics, light)->velocity.x;
        assert_between(speed, group ? 0 : 15, group ? 0 : 1.2 * 15);
        assert_near(2500 * dynamics_body(dynamics, heavy)->velocity.x + 0.4 * speed, 37500, 1e-6);
        dynamics_destroy(dynamics);
    }
}

TEST(a_moved_obstacle_carries_a_crate_until_it_is_rolled_back)
{
    Dynamics *dynamics = new_system(GRAVITY);
    const BodyIndex crate = add_solid(dynamics, SHAPE_BOX, vec3(0, 0, 0.6), 50);
    run(dynamics, 0.1);
    const size_t mark = dynamics_mark(dynamics);
    const BodyIndex deck = add_slab(dynamics, SHAPE_BOX, at(100, 0, 0));
    for (int step = 0; step < 1500; step++) {
        dynamics_place_body(dynamics, deck, at(3 * STEP * step, 0, 0), vec3(3, 0, 0), still);
        run(dynamics, STEP);
    }
    assert_vec_near(dynamics_body(dynamics, crate)->velocity, vec3(3, 0, 0), 0.01);
    dynamics_roll_back(dynamics, mark);
    run(dynamics, 0.1);
    assert_near(dynamics_body(dynamics, crate)->velocity.z, -0.1 * GRAVITY, 0.01);
    dynamics_destroy(dynamics);
}

TEST(bad_shapes_are_refused_and_flat_ones_do_no_harm)
{
    Dynamics *dynamics = new_system(GRAVITY);
    add_slab(dynamics, SHAPE_BOX, at(0, 0, 0));
    const BodyIndex body = add_block(dynamics, vec3(0, 0, 0.6), 10, vec3(1, 1, 1));
    const size_t mark = dynamics_mark(dynamics);
    ShapeDef bad[] = {unit_shape(SHAPE_BOX), unit_shape(SHAPE_HULL), unit_shape(SHAPE_MESH)};
    bad[0].lengths.y = NAN;
    bad[1].point_count = 2;
    bad[2].point_count = 7;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        dynamics_add_shape(dynamics, body, &bad[i]);
        assert_that(dynamics_commit(dynamics, &test_error) == STRAND_BAD_INPUT);
        dynamics_roll_back(dynamics, mark);
    }
    ShapeDef sheet = unit_shape(SHAPE_HULL);
    sheet.point_count = 4;
    dynamics_add_shape(dynamics, body, &sheet);
    sheet.points = (const Vec3[]){still, still, still, still};
    dynamics_add_shape(dynamics, body, &sheet);
    run(dynamics, 1);
    assert_near(dynamics_body(dynamics, body)->center.z, 0.5, 0.01);
    dynamics_destroy(dynamics);
}

RUN_TESTS(CASE(a_tire_feels_one_exact_contact_across_seams_far_from_the_origin),
          CASE(a_tire_at_a_kerb_feels_the_road_and_the_edge),
          CASE(every_shape_comes_to_rest_on_every_floor_whatever_its_mass),
          CASE(a_ball_sinks_as_hertz_says), CASE(a_crate_slides_as_coulomb_says),
          CASE(a_collision_keeps_momentum_and_a_group_passes_through_itself),
          CASE(a_moved_obstacle_carries_a_crate_until_it_is_rolled_back),
          CASE(bad_shapes_are_refused_and_flat_ones_do_no_harm))
