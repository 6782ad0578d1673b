/* The ground's shape and materials, rays against it, and the public functions. */
#include "ground/soil_bin.h"

#include "base/random.h"

#include <strand/weather.h>
#include <strand/world.h>

enum { SIDE = 21 };

/* Bilinear, so a map holds it exactly. */
static double saddle(double x, double y)
{
    return 3.0 + 0.125 * x - 0.0625 * y + x * y / 64.0;
}

typedef struct Shore {
    float heights[SIDE * SIDE];
    uint8_t indices[SIDE * SIDE];
    strand_soil_def soil;
    strand_ground_material_def rock, sand;
    const strand_ground_material_def *materials[2];
    strand_heightmap_def map;
    strand_ground_def def;
} Shore;

/* The saddle from -10 to 10 m: rock up to x = -5, and sand from x = -4 on. */
static void lay_shore(Shore *shore)
{
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            shore->heights[row * SIDE + column] = (float)saddle(column - 10, row - 10);
            shore->indices[row * SIDE + column] = column > 5;
        }
    }
    shore->soil = soil_of(STRAND_SOIL_DUNE);
    shore->rock = (strand_ground_material_def){sizeof shore->rock, STRAND_SURFACE_ROCK, 0.7, NULL};
    shore->sand = (strand_ground_material_def){sizeof shore->sand, 0, 0.8, &shore->soil};
    shore->materials[0] = &shore->rock;
    shore->materials[1] = &shore->sand;
    shore->map = heightmap_def_of(shore->heights, SIDE, SIDE, 1.0);
    shore->def = ground_def_of(NULL, 0.05, true);
    shore->def.heightmap = &shore->map;
    shore->def.surface_indices = shore->indices;
    shore->def.materials = shore->materials;
    shore->def.material_count = 2;
}

static Ground *shore_ground(void)
{
    Shore shore;
    lay_shore(&shore);
    return ground_of(&shore.def);
}

TEST(heights_are_bilinear_and_the_edge_goes_on)
{
    Ground *ground = shore_ground();
    const GroundPoint point = ground_sample(ground, 2.3, -7.6);
    assert_near(point.height, saddle(2.3, -7.6), 1e-12);
    assert_vec_near(point.normal, vec_unit(vec3(7.6 / 64 - 0.125, 0.0625 - 2.3 / 64, 1)), 1e-12);
    assert_near(point.friction, tan(radians(28)), 1e-12);

    const GroundPoint beyond = ground_sample(ground, -1e6, 3.0);
    assert_near(beyond.height, saddle(-10, 3), 1e-12);
    assert_that(beyond.normal.x == 0.0 && beyond.surface == STRAND_SURFACE_ROCK);
    assert_that(isfinite(ground_rutted_height(ground, NAN, INFINITY)));

    SoilWheel wheel = wheel_at(vec3(9, 0, 0), 0, 10, 0.1);
    lead(ground, &wheel, 0.08, 300);
    assert_between(ground_rutted_height(ground, 13, 0) - saddle(10, 0), -0.08, -0.03);
    wheel.centre.x = NAN;
    assert_near(roll(ground, &wheel).area, 0, 0);
    ground_destroy(ground);
}

TEST(soil_works_far_from_the_origin_as_it_does_there)
{
    double loads[2];
    for (int far = 0; far < 2; far++) {
        Ground *ground = soil_bin(STRAND_SOIL_DUNE, 0.05, true);
        SoilWheel wheel = wheel_at(vec3(-4e6 * far, 6e6 * far, 0), 0.5, 5, 0.2);
        lead(ground, &wheel, 0.08, 200);
        loads[far] = roll(ground, &wheel).load;
        ground_destroy(ground);
    }
    assert_within_percent(loads[1], loads[0], 0.01);
}

TEST(hard_ground_dips_under_the_soil_without_a_step_or_a_kink)
{
    Ground *ground = shore_ground();
    GroundPoint last = ground_sample(ground, -7, 0);
    int cm = -699;
    for (GroundPoint floor; ground_floor(ground, cm / 100.0, 0, &floor); cm++, last = floor) {
        const GroundPoint top = ground_sample(ground, cm / 100.0, 0);
        assert_that(top.soft == (floor.height < top.height) && top.soft == (cm > -450));
        assert_that(floor.surface == STRAND_SURFACE_ROCK && floor.friction == 0.7);
        assert_near(floor.height - last.height, -0.01 * floor.normal.x / floor.normal.z, 1e-5);
        assert_vec_near(floor.normal, last.normal, 2e-3);
    }
    assert_between(saddle(cm / 100.0, 0) - last.height, 0.7, 0.9);

    SoilWheel wheel = wheel_at(vec3(-6, 0, 0), 0, 10, 0.1);
    lead(ground, &wheel, 0.08, 200);
    assert_near(ground_rutted_height(ground, -4.6, 0), saddle(-4.6, 0), 1e-12);
    assert_that(ground_rutted_height(ground, -4, 0) < saddle(-4, 0) - 0.03);
    ground_destroy(ground);
}

/* In strides of 0.2 mm. */
static bool march(const Ground *ground, Vec3 origin, Vec3 direction, double range, double *distance)
{
    for (int i = 0; i * 2e-4 < range; i++) {
        *distance = i * 2e-4;
        const Vec3 at = vec_add_scaled(origin, direction, *distance);
        if (at.z <= ground_rutted_height(ground, at.x, at.y)) {
            return true;
        }
    }
    return false;
}

TEST(rays_meet_ruts_and_ridges_within_a_millimetre)
{
    Ground *ground = shore_ground();
    for (int pass = 0; pass < 3; pass++) {
        SoilWheel wheel = wheel_at(vec3(7, pass - 2, 0), 0.5 * pass, 10, 0.1);
        lead(ground, &wheel, 0.1, 250);
    }
    Random random = {3};
    int hits = 0;
    const int rays = test_is_sanitized() ? 100 : 400;
    for (int i = 0; i < rays; i++) {
        Vec3 origin = {random_between(&random, 7, 11), random_between(&random, -3, 3), 0};
        origin.z =
            ground_rutted_height(ground, origin.x, origin.y) + random_between(&random, 0, 0.4);
        const Vec3 direction = vec_unit(vec3(i % 5 ? random_normal(&random) : 0.0,
                                             i % 3 ? random_normal(&random) : 0.0,
                                             random_between(&random, -1.0, 0.2)));
        double expected = 0.0;
        double distance = 0.0;
        const bool hit = march(ground, origin, direction, 2.0, &expected);
        assert_that(ground_cast(ground, origin, direction, 2.0, &distance, NULL) == hit);
        assert_near(hit ? distance : expected, expected, 3e-4);
        hits += hit;
    }
    assert_between(hits, 0.5 * rays, 0.95 * rays);
    ground_destroy(ground);
}

TEST(rays_meet_the_plane_and_the_map_from_afar)
{
    Ground *plane = ground_of(NULL);
    Ground *shore = shore_ground();
    double distance = 0.0;
    Vec3 normal;
    assert_that(ground_cast(plane, vec3(5, 5, 300), vec3(0.8, 0, -0.6), 1e3, &distance, &normal));
    assert_near(distance, 500, 1e-9);
    assert_false(ground_cast(plane, vec3(5, 5, 300), vec3(0.8, 0, -0.6), 499, &distance, &normal));
    assert_false(ground_cast(plane, vec3(0, 0, 0.5), vec3(1, 0, 0), INFINITY, &distance, &normal));
    assert_that(ground_cast(plane, vec3(0, 0, -1), vec3(0, 0, 1), 5, &distance, &normal));
    assert_near(distance, 0, 0);
    assert_that(ground_cast(shore, vec3(-900, 0, 3.5), vec3(1, 0, 0), 1e3, &distance, &normal));
    assert_near(distance, 904, 1e-9);
    assert_vec_near(normal, vec_unit(vec3(-0.125, 0, 1)), 1e-6);
    ground_destroy(plane);
    ground_destroy(shore);
}

TEST(a_host_reads_the_ground_through_the_world)
{
    Shore shore;
    lay_shore(&shore);
    strand_world *world = NULL;
    assert_ok(strand_world_create(NULL, &world, &test_error));
    const uint64_t plane = strand_ground_base(world)->identity;
    strand_sea_def sea;
    strand_defaults(strand_sea_schema(), &sea, sizeof sea);
    sea.level = 3.0;
    assert_ok(strand_sea_set(world, &sea, &test_error));
    assert_ok(strand_ground_set(world, &shore.def, &test_error));

    const strand_ground_map *map = strand_ground_base(world);
    assert_that(map->identity != plane && map->x == -10 && map->soil_grid == 0.05);
    assert_that(map->highest == saddle(10, 10) && map->lowest == saddle(-10, 10));
    assert_memory_equal(map->heights, shore.heights, sizeof shore.heights);
    float heights[3];
    uint8_t surfaces[3];
    assert_ok(strand_ground_grid(world, -7, 0, 5, 3, 1, true, heights, surfaces, &test_error));
    const uint8_t expected[] = {STRAND_SURFACE_ROCK, STRAND_SURFACE_SATURATED_SAND,
                                STRAND_SURFACE_DRY_SAND};
    assert_memory_equal(surfaces, expected, sizeof expected);
    assert_near(heights[2], saddle(3, 0), 1e-6);

    const strand_soil_def firm = soil_of(STRAND_SOIL_FIRM);
    strand_ground_point point;
    assert_ok(strand_world_reset(world, &test_error));
    assert_ok(strand_ground_change_soil(world, 1, &firm, &test_error));
    assert_bad_input(strand_ground_change_soil(world, 0, &firm, &test_error), "is hard");
    assert_ok(strand_ground_sample(world, 3, 0, false, &point, &test_error));
    assert_near(point.friction, tan(radians(35)), 1e-12);
    assert_ok(strand_world_reset(world, &test_error));
    assert_ok(strand_ground_sample(world, 3, 0, true, &point, &test_error));
    assert_near(point.friction, tan(radians(28)), 1e-12);

    assert_bad_input(strand_ground_sample(world, NAN, 0, true, &point, &test_error), "finite");
    assert_bad_input(strand_ground_set(NULL, NULL, &test_error), "NULL");
    assert_that(!strand_ground_base(NULL) && !strand_ground_changes(NULL, NULL, NULL, 5, NULL));
    assert_false(strand_ground_tile(NULL, (strand_tile){0}, NULL, NULL));
    strand_world_destroy(world);
}

#define ASSERT_REFUSED_WITH(change, part)                                        \
    do {                                                                         \
        Ground *ground = NULL;                                                   \
        lay_shore(&shore);                                                       \
        (change);                                                                \
        assert_bad_input(ground_create(&shore.def, &ground, &test_error), part); \
    } while (0)

TEST(wrong_settings_are_refused_with_their_place)
{
    Shore shore;
    ASSERT_REFUSED_WITH(shore.soil.kphi = -1, "(index 1): soil.kphi: is -1");
    ASSERT_REFUSED_WITH(shore.soil.n = NAN, "soil.n: is nan");
    ASSERT_REFUSED_WITH((shore.soil.preset = 0, shore.soil.janosi = STRAND_GROUND_UNSET),
                        "soil.janosi: is missing");
    ASSERT_REFUSED_WITH(shore.def.grid = 0, "ground.grid: is 0");
    ASSERT_REFUSED_WITH(shore.heights[SIDE + 2] = NAN, "column 2, row 1");
    ASSERT_REFUSED_WITH(shore.indices[3] = 2, "has 2 at column 3, row 0");
    ASSERT_REFUSED_WITH(shore.map.rows = 1, "21 x 1 samples");
    ASSERT_REFUSED_WITH(shore.map.low = 1, "must come with a `high`");
    ASSERT_REFUSED_WITH(shore.map.scale = 1e5, "must lie within");
    ASSERT_REFUSED_WITH(shore.map.file = "a.png", "either a file or an array");
    ASSERT_REFUSED_WITH(shore.def.heightmap = NULL, "needs a `heightmap`");
    ASSERT_REFUSED_WITH(shore.def.surface_indices = NULL, "need a `surface_map`");
    ASSERT_REFUSED_WITH(shore.def.materials = NULL, "lists 0");
    ASSERT_REFUSED_WITH(shore.def.soil = &shore.soil, "would be unused");
}

RUN_TESTS(CASE(heights_are_bilinear_and_the_edge_goes_on),
          CASE(soil_works_far_from_the_origin_as_it_does_there),
          CASE(hard_ground_dips_under_the_soil_without_a_step_or_a_kink),
          CASE(rays_meet_ruts_and_ridges_within_a_millimetre),
          CASE(rays_meet_the_plane_and_the_map_from_afar),
          CASE(a_host_reads_the_ground_through_the_world),
          CASE(wrong_settings_are_refused_with_their_place))
