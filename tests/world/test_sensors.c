#include "base/random.h"
#include "support/scenarios.h"
#include "worlds.h"

#include <strand/ground.h>
#include <strand/sensor.h>

#define CAR "vehicles = { { name = 'car', preset = 'hmmwv' } }"

static strand_hit cast(const strand_world *world, Vec3 origin, Vec3 direction, int32_t targets)
{
    strand_hit hit;
    assert_ok(strand_cast_rays(world, &(strand_ray){origin, direction, 100}, 1, targets, &hit,
                               &test_error));
    return hit;
}

/* Signed distances to shapes whose whole lengths are 1, 2 and 3 m. */
static double outside(strand_shape shape, Vec3 p)
{
    switch (shape) {
    case STRAND_SHAPE_SPHERE:
        return vec_length(p) - 0.5;
    case STRAND_SHAPE_CYLINDER:
        return greater(hypot(p.x, p.y) - 0.5, fabs(p.z) - 1.5);
    default:
        return greater(greater(fabs(p.x) - 0.5, fabs(p.y) - 1), fabs(p.z) - 1.5);
    }
}

TEST(rays_meet_analytic_shapes_within_a_millimetre)
{
    Random random = {3};
    Vec3 corners[8];
    for (unsigned i = 0; i < 8; i++) {
        corners[i] = vec3(i & 1U ? 0.5 : -0.5, i & 2U ? 1 : -1, i & 4U ? 1.5 : -1.5);
    }
    for (strand_shape shape = STRAND_SHAPE_BOX; shape <= STRAND_SHAPE_HULL; shape++) {
        strand_world *world = empty_world();
        strand_obstacle_def def = loose("thing", shape, vec3(3, -2, 9));
        def.dimensions = vec3(1, 2, 3);
        def.rotation_deg = vec3(20, 30, 40);
        def.points = corners;
        def.point_count = shape == STRAND_SHAPE_HULL ? 8 : 0;
        const strand_id thing = add_obstacle(world, def);
        const Pose pose = motion_of(world, "thing").pose;
        for (int i = 0; i < 300; i++) {
            const Vec3 from = vec_scale(vec_unit(vec3(random_normal(&random), sin(i), cos(i))), 6);
            const Vec3 way = vec_unit(vec_sub(vec3(0.3 * sin(3 * i), 0.3 * cos(5 * i), 0.2), from));
            const strand_hit hit = cast(world, pose_apply(pose, from),
                                        quat_rotate(pose.rotation, way), STRAND_TARGET_ALL);
            const Vec3 at = vec_add_scaled(from, way, hit.distance);
            assert_near(outside(shape, at), 0, 1e-6);
            assert_that(outside(shape, vec_add_scaled(at, way, -1e-3)) > 0);
            assert_near(
                outside(shape, vec_add_scaled(
                                   at, quat_rotate(quat_inverse(pose.rotation), hit.normal), 1e-4)),
                1e-4, 1e-6);
            assert_memory_equal(&hit.obstacle, &thing, sizeof thing);
        }
        assert_int_equal(cast(world, vec3(3, 2, 9), vec3(0, 1, 1), STRAND_TARGET_ALL).target,
                         STRAND_TARGET_NONE);
        strand_world_destroy(world);
    }
}

TEST(a_ray_stops_at_the_first_of_its_targets)
{
    strand_scenario *scenario = scenario_of(
        "return { sea = { level = 2 }, obstacles = { { position = { 0, 0, 5 } } } }", NULL);
    const strand_world *world = strand_scenario_world(scenario);
    const Vec3 origin = {0, 0, 10};
    const Vec3 down = {0, 0, -7};
    assert_near(cast(world, origin, down, STRAND_TARGET_ALL).distance, 4.5, 1e-6);
    assert_near(cast(world, origin, down, STRAND_TARGET_GROUND + STRAND_TARGET_SEA).distance, 8,
                1e-6);
    assert_near(cast(world, origin, vec3(3, 0, -4), STRAND_TARGET_GROUND).distance, 12.5, 1e-6);
    strand_hit hit;
    assert_bad_input(strand_cast_rays(world, &(strand_ray){origin, {NAN, 0, 1}, 9}, 1,
                                      STRAND_TARGET_ALL, &hit, &test_error),
                     "rays[0]");
    strand_scenario_destroy(scenario);
}

TEST(at_rest_the_imu_reads_g_with_the_noise_of_its_seed)
{
    strand_scenario *scenario =
        scenario_of("return { " CAR ", sensors = { 'imu', { 'imu', name = 'noisy', noise = 0.2, "
                    "rotation_deg = { 0, 90, 0 } } } }",
                    NULL);
    strand_world *world = strand_scenario_world(scenario);
    run_for(world, 1);
    const double first = get(world, "noisy.ay");
    double variance = 0;
    for (int i = 0; i < 2000; i++) {
        run_for(world, 0.002);
        variance += square(get(world, "noisy.ax") + get(world, "imu.az")) / 2000;
    }
    assert_within_percent(get(world, "imu.az"), 9.81, 0.1);
    assert_within_percent(sqrt(variance), 0.2, 6);
    for (int seed = 1; seed <= 2; seed++) {
        assert_ok(strand_world_reset(world, &test_error));
        if (seed == 2) {
            assert_ok(strand_world_seed(world, seed, &test_error));
        }
        run_for(world, 1);
        assert_that((get(world, "noisy.ay") == first) == (seed == 1));
    }
    strand_scenario_destroy(scenario);
}

TEST(in_a_steady_circle_the_imu_reads_v2_over_r_and_the_odometry_the_path)
{
    strand_scenario *scenario =
        scenario_of("return { vehicles = { { name = 'car', preset = 'hmmwv', speed = 7 } },"
                    "  sensors = { { 'imu', rate = 10, position = { 1.5, 0.5, 0.4 } }, { "
                    "'odometry', rate = 10 } } }",
                    NULL);
    strand_world *world = strand_scenario_world(scenario);
    set(world, "car.steering", 0.4);
    Vec3 path[3];
    double counted[3];
    for (int i = 0; i < 600; i++) {
        set(world, "car.throttle", clamp(0.15 + 0.5 * (7 - get(world, "car.speed")), 0, 1));
        run_for(world, 0.02);
        if (i >= 400 && (i + 1) % 50 == 0 && i < 550) {
            path[(i - 400) / 50] =
                vec_flat(pose_apply(motion_of(world, "car").pose, vec3(1.5, 0.5, 0.4)));
            counted[(i - 400) / 50] = get(world, "odometry.distance");
        }
    }
    /* The circle through three of the sensor's places, a second apart. */
    const Vec3 a = vec_sub(path[1], path[0]);
    const Vec3 b = vec_sub(path[2], path[1]);
    const double turn = asin(vec_cross(vec_unit(a), vec_unit(b)).z);
    const double radius = vec_length(a) / (2 * sin(turn / 2));
    const Vec3 read =
        quat_rotate(motion_of(world, "car").pose.rotation,
                    vec3(get(world, "imu.ax"), get(world, "imu.ay"), get(world, "imu.az")));
    assert_within_percent(hypot(read.x, read.y), square(turn * radius) / radius, 2);
    assert_within_percent(get(world, "imu.yaw_rate"), turn, 2);
    /* It counts with the unloaded radius, and a loaded tyre rolls a little less far. */
    assert_between((counted[2] - counted[1]) / get(world, "car.speed"), 1.0, 1.06);
    strand_scenario_destroy(scenario);
}

TEST(scans_see_a_wall_and_the_ruts)
{
    strand_scenario *scenario = scenario_of(
        "return { ground = { soil = 'dune' }, " CAR
        ", obstacles = { { position = { 30.5, 0, 0 }, dimensions = { 1, 200, 20 } } },"
        "  sensors = { { 'range', columns = 5, rows = 1, fov_deg = 90 }, { 'height_scan', columns "
        "= 3, rows = 41, spacing = 0.1, position = { -4, 0, 0 } } } }",
        NULL);
    strand_world *world = strand_scenario_world(scenario);
    set(world, "car.throttle", 1);
    run_for(world, 3);
    const Pose car = motion_of(world, "car").pose;
    const Vec3 left = quat_rotate(car.rotation, vec_unit(vec3(1, 1, 0)));
    assert_near(get(world, "range.ray4.range"), (30 - car.position.x) / left.x, 1e-3);

    strand_id id;
    const double *heights = NULL;
    assert_ok(strand_world_find(world, "height_scan", &id, &test_error));
    assert_int_equal(strand_sensor_scan(world, id, &heights), 3 * 41);
    const Vec3 mount = pose_apply(car, vec3(-4, 0, 0));
    for (int row = 0; row < 41; row++) {
        strand_ground_point point;
        const Vec3 at = vec_add(mount, quat_rotate(quat_about(vec3(0, 0, 1), get(world, "car.yaw")),
                                                   vec3(0, 0.1 * (row - 20), 0)));
        assert_ok(strand_ground_sample(world, at.x, at.y, true, &point, &test_error));
        assert_near(mount.z + heights[3 * row + 1], point.height, 1e-3);
    }
    assert_between(mount.z + get(world, "height_scan.least"), -0.2, -0.04);
    strand_scenario_destroy(scenario);
}

RUN_TESTS(CASE(rays_meet_analytic_shapes_within_a_millimetre),
          CASE(a_ray_stops_at_the_first_of_its_targets),
          CASE(at_rest_the_imu_reads_g_with_the_noise_of_its_seed),
          CASE(in_a_steady_circle_the_imu_reads_v2_over_r_and_the_odometry_the_path),
          CASE(scans_see_a_wall_and_the_ruts))
