#include "support/check.h"
#include "support/places.h"
#include "support/program.h"
#include "support/scenarios.h"
#include "support/seaside.h"

#include <strand/conventions.h>
#include <strand/ground.h>

#include <png.h>
#include <stdio.h>

/* What each engine's own manual says, and nothing of the header under test. */
typedef struct Engine {
    strand_convention convention;
    Vec3 forward, right, up;
    double units;      /* in a metre */
    double left_turn;  /* the sign of a left turn about `up`, and of its steering */
    double front_face; /* the sign of (b − a) × (c − a) along a triangle's normal */
} Engine;

enum { ENGINES = 3 };
static const Engine engines[ENGINES] = {
    {STRAND_UNREAL, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 100, -1, -1},
    {STRAND_UNITY, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}, 1, -1, 1},
    {STRAND_GLTF, {0, 0, 1}, {-1, 0, 0}, {0, 1, 0}, 1, 1, 1}};

static const Vec3 some = {1.5, -2.25, 0.7};
static const Vec3 other = {-0.3, 0.9, 4.1};

TEST(every_quantity_survives_a_round_trip)
{
    typedef Vec3 Convert(strand_convention, Vec3);
    Convert *const pairs[][2] = {{strand_position_to, strand_position_from},
                                 {strand_direction_to, strand_direction_from},
                                 {strand_scale_to, strand_scale_from},
                                 {strand_velocity_to, strand_velocity_from},
                                 {strand_angular_velocity_to, strand_angular_velocity_from},
                                 {strand_force_to, strand_force_from},
                                 {strand_torque_to, strand_torque_from}};
    for (const Engine *engine = engines; engine < engines + ENGINES; engine++) {
        const strand_convention to = engine->convention;
        for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
            assert_vec_near(pairs[i][1](to, pairs[i][0](to, some)), some, 1e-14);
            assert_vec_near(pairs[i][0](to, pairs[i][1](to, some)), some, 1e-14);
        }
        const Pose pose = {some, quat_from_turn(other)};
        const Pose back = strand_pose_from(to, strand_pose_to(to, pose));
        assert_vec_near(back.position, some, 1e-14);
        assert_memory_equal(&back.rotation, &pose.rotation, sizeof(Quat));
        assert_near(strand_steering_from(to, strand_steering_to(to, 0.3)), 0.3, 0);

        uint32_t indices[] = {0, 1, 2, 3, 4, 5, 6};
        strand_convert_winding(to, indices, 7);
        strand_convert_winding(to, indices, 7);
        strand_convert_winding(to, NULL, 3);
        assert_memory_equal(indices, ((uint32_t[]){0, 1, 2, 3, 4, 5, 6}), sizeof indices);
    }
}

TEST(geometry_and_mechanics_hold_in_each_engines_own_numbers)
{
    for (const Engine *engine = engines; engine < engines + ENGINES; engine++) {
        const strand_convention to = engine->convention;
        assert_vec_near(strand_direction_to(to, vec3(1, 0, 0)), engine->forward, 0);
        assert_vec_near(strand_direction_to(to, vec3(0, -1, 0)), engine->right, 0);
        assert_vec_near(strand_position_to(to, vec3(0, 0, 1)), vec_scale(engine->up, engine->units),
                        0);

        const Pose pose = {other, quat_from_turn(vec3(0.4, -1.1, 0.8))};
        const Vec3 scale = {2, 3, 5};
        const Vec3 arm = strand_position_to(to, some);
        assert_vec_near(
            pose_apply(strand_pose_to(to, pose), vec_mul(arm, strand_scale_to(to, scale))),
            strand_position_to(to, pose_apply(pose, vec_mul(some, scale))), 1e-11);

        /* v = ω × r, τ = r × F and F = m a. */
        assert_vec_near(vec_cross(strand_angular_velocity_to(to, other), arm),
                        strand_velocity_to(to, vec_cross(other, some)), 1e-11);
        assert_vec_near(vec_cross(arm, strand_force_to(to, other)),
                        strand_torque_to(to, vec_cross(some, other)), 1e-9);
        assert_vec_near(strand_force_to(to, vec_scale(other, 80)),
                        vec_scale(strand_velocity_to(to, other), 80), 1e-9);
    }
}

TEST(a_vehicles_left_turn_is_a_left_turn_in_every_engine)
{
    strand_scenario *scenario = scenario_of(
        "return { vehicles = { { preset = 'hmmwv', heading_deg = 35, speed = 6 } } }", NULL);
    strand_world *world = strand_scenario_world(scenario);
    for (const Engine *engine = engines; engine < engines + ENGINES; engine++) {
        const strand_convention to = engine->convention;
        assert_ok(strand_world_reset(world, &test_error));
        const Pose start = strand_pose_to(to, motion_of(world, "car").pose);
        set(world, "car.throttle", 0.2);
        set(world, "car.steering", strand_steering_from(to, 0.6 * engine->left_turn));
        run_for(world, 1.5);

        const strand_body_motion motion = motion_of(world, "car");
        const Pose end = strand_pose_to(to, motion.pose);
        const Vec3 right = quat_rotate(start.rotation, engine->right);
        const Vec3 nose = quat_rotate(end.rotation, engine->forward);
        const Vec3 spin = strand_angular_velocity_to(to, motion.angular_velocity);
        assert_between(vec_dot(vec_sub(end.position, start.position), right) / engine->units, -9,
                       -1);
        assert_between(vec_dot(nose, right), -1, -0.3);
        assert_between(vec_dot(spin, engine->up) * engine->left_turn, 0.2, 1.5);
        assert_between(vec_dot(vec_unit(strand_velocity_to(to, motion.velocity)), nose), 0.95, 1);
    }
    strand_scenario_destroy(scenario);
}

TEST(triangles_keep_their_fronts)
{
    const Vec3 corners[] = {some, other, {3, 1, -2}};
    const Vec3 normal = vec_unit(vec_cross(vec_sub(other, some), vec_sub(corners[2], some)));
    for (const Engine *engine = engines; engine < engines + ENGINES; engine++) {
        uint32_t indices[] = {0, 1, 2};
        strand_convert_winding(engine->convention, indices, 3);
        Vec3 at[3];
        for (int i = 0; i < 3; i++) {
            at[i] = strand_position_to(engine->convention, corners[indices[i]]);
        }
        const Vec3 across = vec_unit(vec_cross(vec_sub(at[1], at[0]), vec_sub(at[2], at[0])));
        assert_vec_near(vec_scale(across, engine->front_face),
                        strand_direction_to(engine->convention, normal), 1e-12);
    }
}

/* The three numbers of "  Scale  X 1  Y 2  Z 3". */
static Vec3 printed(const char *out, const char *title)
{
    const char *line = strstr(out, title);
    assert_that(line != NULL);
    return vec3(strtod(strchr(line, 'X') + 1, NULL), strtod(strchr(line, 'Y') + 1, NULL),
                strtod(strchr(line, 'Z') + 1, NULL));
}

/* Unreal puts pixel (i, j) at location + scale × (i, j, (value − 32768) / 128). */
TEST(the_exported_island_with_its_printed_scale_is_the_same_ground)
{
    const char *out = assert_done(STRAND("export-landscape", "--out", "island.png")).out;
    const Vec3 scale = printed(out, "Scale");
    const Vec3 location = printed(out, "Location");

    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_that(png_image_begin_read_from_file(&image, scratch_path("island.png")));
    assert_that(image.format == PNG_FORMAT_LINEAR_Y && image.width == 1009 && image.height == 1009);
    static uint16_t pixels[1009][1009];
    assert_that(png_image_finish_read(&image, NULL, pixels, 0, NULL));

    strand_scenario *island = scenario_of("return { ground = { island = {} } }", NULL);
    double worst = 0;
    for (int j = 0; j < 1009; j += 3) {
        for (int i = 0; i < 1009; i += 3) {
            const Vec3 local = vec3(i, j, (pixels[j][i] - 32768) / 128.0);
            const Vec3 at =
                strand_position_from(STRAND_UNREAL, vec_add(location, vec_mul(scale, local)));
            strand_ground_point ground;
            assert_ok(strand_ground_sample(strand_scenario_world(island), at.x, at.y, false,
                                           &ground, &test_error));
            worst = greater(worst, fabs(ground.height - at.z));
        }
    }
    const double half_a_step = 0.5 * scale.z / 128 / 100;
    assert_between(worst, 0, half_a_step + 1e-5);
    assert_between(half_a_step, 0, 0.002);
    strand_scenario_destroy(island);
}

RUN_TESTS(CASE(every_quantity_survives_a_round_trip),
          CASE(geometry_and_mechanics_hold_in_each_engines_own_numbers),
          CASE(a_vehicles_left_turn_is_a_left_turn_in_every_engine),
          CASE(triangles_keep_their_fronts),
          CASE(the_exported_island_with_its_printed_scale_is_the_same_ground))
