/* What is drawn is what the physics has. Pictures are small, and most use the cheapest quality. */
#include "app/studio.h"

#include <strand/body.h>
#include <strand/channel.h>
#include <strand/ground.h>
#include <strand/weather.h>
#include <strand/world.h>

static const char DUNE[] = "return { ground = { soil = 'dune', grid = 0.05, bulldozing = true },"
                           "time_of_day = 15, vehicles = { { name = 'car', preset = 'hmmwv',"
                           "position = { 0, 0 }, heading_deg = 20 } } }";

static const char ISLAND[] = "return { ground = { island = {} }, sea = { level = 0, swell = 0.8 },"
                             "time_of_day = 13, boat = { name = 'boat',"
                             "racetrack = { center = { 20, 385, 0 } } } }";

/* A renderer takes a while to start, so the tests of one world share it. */
static Studio dune;
static Studio island;

static void close_studios(void)
{
    Studio *const studios[] = {&dune, &island};
    for (size_t i = 0; i < COUNT_OF(studios); i++) {
        if (studios[i]->world) {
            studio_close(studios[i]);
            *studios[i] = (Studio){0};
        }
    }
}

static void set(strand_world *world, const char *name, double value)
{
    assert_ok(strand_set(world, name, value, &test_error));
}

static double ground_at(const strand_world *world, Vec3 point, bool ruts)
{
    strand_ground_point ground;
    assert_ok(strand_ground_sample(world, point.x, point.y, ruts, &ground, &test_error));
    return ground.height;
}

static double sea_at(const strand_world *world, Vec3 point)
{
    strand_sea_point sea;
    assert_ok(strand_sea_sample(world, point.x, point.y, strand_world_drawn_time(world), &sea,
                                &test_error));
    return sea.height;
}

static Pose pose_now(const strand_world *world, const char *name)
{
    strand_id body;
    Pose pose;
    assert_ok(strand_body_find(world, name, &body, &test_error));
    assert_ok(strand_body_drawn_pose(world, body, &pose, &test_error));
    return pose;
}

/* Leaves the car at rest, some 10 m on, with ruts behind it. */
static Studio *driven_dune(void)
{
    if (!dune.world) {
        dune = studio_open(DUNE, QUALITY_LOW);
        atexit(close_studios);
    }
    assert_ok(strand_world_reset(dune.world, &test_error));
    set(dune.world, "car.throttle", 0.5);
    studio_run(&dune, 3.5);
    set(dune.world, "car.throttle", 0.0);
    studio_run(&dune, 0.3);
    assert_between(vec_length(pose_now(dune.world, "car").position), 6.0, 30.0);
    return &dune;
}

static Studio *sailed_island(void)
{
    if (!island.world) {
        island = studio_open(ISLAND, QUALITY_LOW);
        atexit(close_studios);
        studio_run(&island, 2.0);
    }
    set(island.world, "sky.time_of_day", 13);
    return &island;
}

/* A point of the left rut, that far behind the rear wheel. */
static Vec3 in_rut(const Studio *studio, double behind)
{
    const Vec3 back = quat_rotate(pose_now(studio->world, "car").rotation, vec3(-behind, 0, 0));
    return vec_flat(vec_add(pose_now(studio->world, "car.wheel2").position, back));
}

static void shoot_from_above(Studio *studio, Vec3 point, double height, int size)
{
    studio_shoot(studio, vec_add(point, vec3(-0.01, 0, height)), point, 0.7, size, size);
}

TEST(ruts_and_ridges_are_drawn_where_the_soil_has_them)
{
    Studio *studio = driven_dune();
    shoot_from_above(studio, in_rut(studio, 2.5), 2.5, 128);
    double lowest = 0.0;
    double highest = 0.0;
    double missed = 0.0;
    double moved = 0.0;
    for (int i = 0; i < 32 * 32; i++) {
        const Vec3 point = studio_pick(studio, 4 * (i % 32), 4 * (i / 32));
        const double soil = ground_at(studio->world, point, true);
        lowest = lesser(lowest, point.z);
        highest = greater(highest, point.z);
        missed += square(point.z - soil);
        moved += square(soil);
    }
    assert_between(lowest, -0.3, -0.04);
    assert_between(highest, 0.01, 0.2);
    assert_between(sqrt(missed / moved), 0.0, 0.2);
}

TEST(ruts_stay_when_the_camera_has_been_away_and_go_with_a_reset)
{
    Studio *studio = driven_dune();
    const Vec3 spot = in_rut(studio, 2.0);
    shoot_from_above(studio, spot, 1.0, 64);
    const double depth = studio_pick(studio, 32, 32).z;
    assert_between(depth, -0.3, -0.04);
    for (int i = 1; i <= 3; i++) {
        shoot_from_above(studio, vec3(4e4 * i, -3e4, 0), 2.5, 32);
        assert_near(studio_pick(studio, 16, 16).z, 0.0, 1e-3);
    }
    shoot_from_above(studio, spot, 1.0, 64);
    assert_near(studio_pick(studio, 32, 32).z, depth, 1e-6);

    assert_ok(strand_world_reset(studio->world, &test_error));
    shoot_from_above(studio, spot, 1.0, 64);
    assert_near(studio_pick(studio, 32, 32).z, 0.0, 1e-3);
}

/* Looking along the rut, a column of pixels runs down the tyre and on to the rut's floor. */
TEST(a_wheel_sits_in_its_rut)
{
    Studio *studio = driven_dune();
    const Vec3 hub = pose_now(studio->world, "car.wheel2").position;
    const Vec3 eye = vec_add(in_rut(studio, 1.6), vec3(0, 0, 0.1));
    studio_shoot(studio, eye, vec_flat(hub), 0.5, 32, 160);
    const double radius = 0.47;
    const double floor = ground_at(studio->world, in_rut(studio, 0.5), true);
    double lowest_rubber = INFINITY;
    double farthest_soil = 0.0;
    for (int y = 0; y < 160; y++) {
        const Vec3 point = studio_pick(studio, 16, y);
        if (point.z > ground_at(studio->world, point, true) + 0.015) {
            assert_near(vec_distance(point, hub), radius, 0.04);
            lowest_rubber = lesser(lowest_rubber, point.z);
        } else {
            farthest_soil = greater(farthest_soil, vec_distance(point, eye));
        }
    }
    assert_between(floor, -0.3, -0.04);
    assert_near(lowest_rubber, floor, 0.035);
    /* No light passes under the tyre. */
    assert_between(farthest_soil, 1.0, 1.65);
}

/* How strongly the brightness along a line varies with the tread's pitch of 12.5 cm. */
static double tread_strength(const Studio *studio, Vec3 from, Vec3 to)
{
    double mean = 0.0;
    Vec3 sum = {0};
    Vec3 bias = {0};
    const int count = 200;
    for (int i = 0; i < count; i++) {
        Vec3 point = vec_lerp(from, to, (double)i / count);
        const double phase = 2.0 * PI * vec_distance(point, from) / 0.125;
        point.z = ground_at(studio->world, point, true);
        const double brightness = studio_brightness(studio, studio_pixel_of(studio, point), 0);
        mean += brightness / count;
        bias = vec_add(bias, vec3(cos(phase), sin(phase), 0));
        sum = vec_add_scaled(sum, vec3(cos(phase), sin(phase), 0), brightness);
    }
    return 2.0 * vec_length(vec_add_scaled(sum, bias, -mean)) / count;
}

TEST(the_tread_lies_along_the_wheels_path)
{
    Studio *studio = driven_dune();
    const Vec3 left = quat_rotate(pose_now(studio->world, "car").rotation, vec3(0, 1, 0));
    const Vec3 from = vec_add_scaled(in_rut(studio, 1.5), left, -0.06);
    const Vec3 to = vec_add_scaled(in_rut(studio, 3.0), left, -0.06);
    shoot_from_above(studio, vec_lerp(from, to, 0.5), 3.0, 192);
    const double printed = tread_strength(studio, from, to);
    const double beside =
        tread_strength(studio, vec_add_scaled(from, left, -0.6), vec_add_scaled(to, left, -0.6));
    assert_between(printed, 0.015, 0.5);
    assert_between(beside, 0.0, 0.5 * printed);
}

TEST(the_plane_reaches_the_horizon)
{
    Studio *studio = driven_dune();
    for (int turn = 0; turn < 4; turn++) {
        const Vec3 eye = vec3(500, -700, 30);
        studio_shoot(studio, eye, vec_add(eye, vec3(cos(1.7 * turn), sin(1.7 * turn), 0)), 0.9, 64,
                     64);
        for (int i = 32 * 64; i < 64 * 64; i += 3) {
            assert_near(studio_pick(studio, i % 64, i / 64).z, 0.0, 0.1);
        }
    }
}

TEST(the_night_is_dark_but_for_the_headlights)
{
    Studio *studio = driven_dune();
    const Pose car = pose_now(studio->world, "car");
    const Vec3 eye = pose_apply(car, vec3(9, 0, 16));
    const Vec3 ahead = vec_flat(pose_apply(car, vec3(10, 0, 0)));
    const Vec3 aside = vec_flat(pose_apply(car, vec3(2, 7, 0)));
    studio_shoot(studio, eye, ahead, 1.2, 64, 64);
    assert_between(studio_brightness(studio, studio_pixel_of(studio, aside), 2), 0.5, 0.9);

    set(studio->world, "sky.time_of_day", 22);
    studio_run(studio, 1.0);
    studio_shoot(studio, eye, ahead, 1.2, 64, 64);
    assert_between(studio_brightness(studio, studio_pixel_of(studio, aside), 2), 0.02, 0.15);
    assert_between(studio_brightness(studio, studio_pixel_of(studio, ahead), 2), 0.35, 1.0);
    studio_shoot(studio, eye, vec_add(eye, vec3(-1, 0, 1)), 1.2, 64, 64);
    assert_between(studio_brightness(studio, (Pixel){32, 32}, 32), 0.02, 0.15);
}

static void read_all(const strand_world *world, double *values)
{
    for (strand_channel i = 0; i < strand_channel_count(world); i++) {
        const bool timing = strstr(strand_channel_describe(world, i)->name, "world.time_") != NULL;
        values[i] = timing ? 0.0 : strand_channel_value(world, i);
    }
}

TEST(drawing_changes_no_bit_of_the_physics)
{
    Studio *studio = driven_dune();
    const size_t count = (size_t)strand_channel_count(studio->world);
    double *values = calloc(2 * count, sizeof *values);
    assert_that(values);
    strand_hud_def hud;
    strand_defaults(strand_hud_schema(), &hud, sizeof hud);
    for (size_t drawn = 0; drawn < 2; drawn++) {
        assert_ok(strand_world_reset(studio->world, &test_error));
        set(studio->world, "car.throttle", 0.8);
        set(studio->world, "car.steering", 0.4);
        for (int frame = 0; frame < 6; frame++) {
            assert_ok(strand_world_step(studio->world, 150, &test_error));
            if (drawn) {
                assert_ok(strand_show_update(studio->show, &test_error));
                assert_ok(
                    renderer_draw(studio->renderer, &(Frame){96, 54, .hud = &hud}, &test_error));
            }
        }
        read_all(studio->world, values + drawn * count);
    }
    assert_memory_equal(values, values + count, count * sizeof *values);
    free(values);
}

TEST(odd_sizes_are_drawn_and_absurd_ones_refused)
{
    Studio *studio = driven_dune();
    strand_hud_def hud;
    strand_defaults(strand_hud_schema(), &hud, sizeof hud);
    hud.help = "W\tThrottle\nÄ €\t\xff broken";
    const Frame odd[] = {{16, 16, .hud = &hud}, {333, 17, .hud = &hud}, {17, 301, .hud = &hud}};
    for (size_t i = 0; i < COUNT_OF(odd); i++) {
        assert_ok(renderer_draw(studio->renderer, &odd[i], &test_error));
        assert_bad_input(
            renderer_draw(studio->renderer, &(Frame){.width = 100000, .height = 9}, &test_error),
            "100000x9");
        assert_ok(renderer_read(studio->renderer, &studio->picture, &test_error));
        assert_that(studio->picture.width == odd[i].width &&
                    studio->picture.height == odd[i].height);
    }
}

TEST(the_drawn_sea_is_the_physics_wave)
{
    Studio *studio = sailed_island();
    for (int moment = 0; moment < 2; moment++) {
        studio_run(studio, 0.7);
        studio_shoot(studio, vec3(-300, 420, 5), vec3(-290, 424, 0), 0.5, 96, 64);
        double lowest = 0.0;
        double highest = 0.0;
        for (int i = 0; i < 96 * 64; i += 7) {
            const Vec3 point = studio_pick(studio, i % 96, i / 96);
            assert_near(point.z, sea_at(studio->world, point), 0.03);
            lowest = lesser(lowest, point.z);
            highest = greater(highest, point.z);
        }
        assert_between(highest - lowest, 0.25, 0.8);
    }
}

/* Down a column of pixels the hull goes into the water, with nothing seen between the two. */
TEST(the_boat_sits_on_the_drawn_wave)
{
    Studio *studio = sailed_island();
    for (int moment = 0; moment < 3; moment++) {
        studio_run(studio, 0.6);
        const Pose boat = pose_now(studio->world, "boat");
        const Vec3 aft = pose_apply(boat, vec3(-1, 0, 0));
        Vec3 eye = pose_apply(boat, vec3(-1, 6, 0));
        eye.z = aft.z + 1.5;
        studio_shoot(studio, eye, aft, 0.35, 16, 160);
        int y = 159;
        Vec3 water = studio_pick(studio, 8, y);
        Vec3 hull = water;
        while (fabs(hull.z - sea_at(studio->world, hull)) < 0.03) {
            water = hull;
            assert_that(--y > 0);
            hull = studio_pick(studio, 8, y);
        }
        assert_between(vec_distance(water, hull), 0.0, 0.15);
        assert_between(pose_unapply(boat, hull).y, 0.2, 1.6);
    }
}

TEST(the_sea_has_no_seam_and_no_end)
{
    Studio *studio = sailed_island();
    const Vec3 eye = vec3(0, 470, 120);
    studio_shoot(studio, eye, vec3(300, 1470, 120), 0.8, 64, 128);
    Vec3 above = studio_color(studio, (Pixel){32, 68}, 2);
    for (int y = 64; y < 128; y++) {
        for (int x = 0; x < 64; x += 3) {
            assert_near(studio_pick(studio, x, y).z, 0.0, 0.5);
        }
        if (y > 68) {
            const Vec3 color = studio_color(studio, (Pixel){32, y}, 2);
            assert_vec_near(color, above, 0.04);
            assert_that(color.z > color.x + 0.05);
            above = color;
        }
    }
}

TEST(water_is_darker_and_bluer_where_it_is_deep_and_blue_from_within)
{
    Studio *studio = sailed_island();
    Vec3 shallow = vec3(110, 100, 0);
    while (ground_at(studio->world, shallow, false) > -1.2) {
        shallow.y++;
    }
    shoot_from_above(studio, shallow, 20, 32);
    const Vec3 over_sand = studio_color(studio, (Pixel){16, 16}, 8);
    shoot_from_above(studio, vec3(110, 900, 0), 20, 32);
    const Vec3 deep = studio_color(studio, (Pixel){16, 16}, 8);
    assert_that(over_sand.y > deep.y + 0.15);
    assert_that(deep.z / deep.y > over_sand.z / over_sand.y + 0.2);

    studio_shoot(studio, vec3(110, 900, -2), vec3(110, 901, -2), 0.8, 32, 32);
    const Vec3 within = studio_color(studio, (Pixel){16, 16}, 16);
    assert_that(within.z > 2.0 * within.x && within.y > 0.2);
    assert_near(studio_pick(studio, 16, 0).z, 0.0, 0.4);
}

/* Through a crack one would see the sky, or ground far beyond the hill. */
TEST(a_large_rough_map_has_no_cracks)
{
    const int32_t side = test_is_long() ? 8129 : 1025;
    float *heights = malloc((size_t)side * (size_t)side * sizeof *heights);
    assert_that(heights);
    for (int32_t row = 0; row < side; row++) {
        for (int32_t column = 0; column < side; column++) {
            heights[(size_t)row * (size_t)side + (size_t)column] =
                (float)(9.0 * sin(0.031 * column) * sin(0.023 * row) +
                        0.6 * sin(0.4 * column + 0.3 * row));
        }
    }
    strand_heightmap_def map;
    strand_ground_def ground;
    strand_defaults(strand_heightmap_schema(), &map, sizeof map);
    strand_defaults(strand_ground_schema(), &ground, sizeof ground);
    map.heights = heights;
    map.columns = map.rows = side;
    map.spacing = 1.0;
    ground.heightmap = &map;
    strand_world *world;
    assert_ok(strand_world_create(NULL, &world, &test_error));
    assert_ok(strand_ground_set(world, &ground, &test_error));
    free(heights);

    Studio studio = studio_open_world(world, QUALITY_LOW);
    for (int turn = 0; turn < 3; turn++) {
        const Vec3 eye = vec3(0.2 * side * turn, 31, 14 + 20 * turn);
        studio_shoot(&studio, eye, vec_add(eye, vec3(cos(2.0 * turn), sin(2.0 * turn), -0.55)), 0.9,
                     200, 120);
        for (int i = 0; i < 200 * 120; i++) {
            const Vec3 point = studio_pick(&studio, i % 200, i / 200);
            const double pixel = vec_distance(point, eye) * 0.9 / 120;
            assert_near(point.z, ground_at(world, point, false), 0.02 + 4.5 * pixel);
        }
    }
    studio_close(&studio);
}

/* It has shaders of its own for most things, and draws four samples for each pixel. */
TEST(the_high_quality_shows_the_same_world)
{
    Studio *low = sailed_island();
    const Vec3 eye = vec3(120, 150, 9);
    const Vec3 target = vec3(60, 165, 0);
    studio_shoot(low, eye, target, 0.9, 96, 54);
    Studio high = studio_open(ISLAND, QUALITY_AUTO);
    assert_that(renderer_quality(high.renderer) == QUALITY_HIGH);
    studio_shoot(&high, eye, target, 0.9, 96, 54);
    for (int i = 0; i < 6; i++) {
        const Pixel pixel = {16 + 32 * (i % 3), 13 + 27 * (i / 3)};
        assert_vec_near(studio_color(&high, pixel, 13), studio_color(low, pixel, 13), 0.12);
    }
    assert_between(renderer_stats(high.renderer)->draw_calls, 10, 100);
    studio_close(&high);
}

RUN_TESTS(CASE(ruts_and_ridges_are_drawn_where_the_soil_has_them),
          CASE(ruts_stay_when_the_camera_has_been_away_and_go_with_a_reset),
          CASE(a_wheel_sits_in_its_rut), CASE(the_tread_lies_along_the_wheels_path),
          CASE(the_plane_reaches_the_horizon), CASE(the_night_is_dark_but_for_the_headlights),
          CASE(drawing_changes_no_bit_of_the_physics),
          CASE(odd_sizes_are_drawn_and_absurd_ones_refused),
          CASE(the_drawn_sea_is_the_physics_wave), CASE(the_boat_sits_on_the_drawn_wave),
          CASE(the_sea_has_no_seam_and_no_end),
          CASE(water_is_darker_and_bluer_where_it_is_deep_and_blue_from_within),
          CASE(a_large_rough_map_has_no_cracks), CASE(the_high_quality_shows_the_same_world))
