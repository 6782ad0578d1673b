#include "weather/weather.h"
#include "worlds.h"

static Sea rough_sea(void)
{
    DEFAULTS(sea, def);
    def.level = 3;
    def.swell = 1;
    return sea_make(&def);
}

TEST(normals_and_the_waters_rise_are_the_surfaces_derivatives)
{
    const Sea sea = rough_sea();
    const double h = 1e-5;
    for (int i = 0; i < 50; i++) {
        const double x = 3.7 * i;
        const double y = -1.3 * i;
        const double t = 0.9 * i;
        const strand_sea_point point = sea_sample(&sea, x, y, t);
        const Vec3 rise =
            vec_scale(vec3(sea_height(&sea, x + h, y, t) - sea_height(&sea, x - h, y, t),
                           sea_height(&sea, x, y + h, t) - sea_height(&sea, x, y - h, t),
                           sea_height(&sea, x, y, t + h) - sea_height(&sea, x, y, t - h)),
                      0.5 / h);
        assert_near(point.height, sea_height(&sea, x, y, t), 1e-12);
        assert_vec_near(point.normal, vec_unit(vec3(-rise.x, -rise.y, 1)), 1e-7);
        assert_near(point.velocity.z, rise.z, 1e-7);
    }
}

TEST(the_swell_is_the_height_from_crest_to_trough)
{
    const Sea sea = rough_sea();
    double low = INFINITY;
    double high = -INFINITY;
    for (int i = 0; i < 100000; i++) {
        low = lesser(low, sea_height(&sea, 0, 0, 0.11 * i));
        high = greater(high, sea_height(&sea, 0, 0, 0.11 * i));
    }
    assert_between(high - low, 0.96, 1.0);
    assert_between(high, 3, sea_crest(&sea));
}

TEST(a_ray_stops_at_the_first_wave_from_either_side)
{
    const Sea sea = rough_sea();
    for (int i = 0; i < 40; i++) {
        const double side = i % 2 ? 1 : -1;
        const Vec3 origin = vec3(i, 0, 3 + 2 * side);
        const Vec3 direction = vec_unit(vec3(cos(i), sin(i), -side * 0.02 * (i + 1)));
        double distance = 0;
        assert_true(sea_cast(&sea, origin, direction, 500, 7, &distance));
        for (int part = 1; part <= 200; part++) {
            const Vec3 at = vec_add_scaled(origin, direction, distance * part / 200);
            assert_between(side * (at.z - sea_height(&sea, at.x, at.y, 7)), -1e-4,
                           part < 200 ? 9 : 1e-4);
        }
    }
}

static strand_world *windy_world(double shear, double gusts)
{
    strand_world *world = empty_world();
    DEFAULTS(wind, def);
    def.speed = 8;
    def.from_deg = 90;
    def.shear = shear;
    def.gusts = gusts;
    assert_ok(strand_wind_set(world, &def, &test_error));
    return world;
}

static Vec3 wind_of(const strand_world *world, Vec3 point)
{
    Vec3 velocity;
    assert_ok(strand_wind_sample(world, point, &velocity, &test_error));
    return velocity;
}

TEST(a_north_wind_blows_south_and_grows_with_height)
{
    strand_world *world = windy_world(1.0 / 7, 0);
    assert_vec_near(wind_of(world, vec3(0, 0, 10)), vec3(0, -8, 0), 1e-12);
    assert_near(wind_of(world, vec3(0, 0, 1280)).y, -16, 1e-9);
    strand_world_destroy(world);
}

TEST(gusts_have_the_stated_strength_drift_with_the_wind_and_follow_the_seed)
{
    strand_world *world = windy_world(0, 0.2);
    const int samples = 20000;
    double variance = 0;
    for (int i = 0; i < samples; i++) {
        const Vec3 gust = vec_sub(wind_of(world, vec3(7.1 * i, 3.3 * i, 1.7 * i)), vec3(0, -8, 0));
        variance += vec_dot(gust, gust) / (3.0 * samples);
    }
    assert_within_percent(sqrt(variance), 0.2 * 8, 3);
    const Vec3 upwind = wind_of(world, vec3(0, 8, 10));
    run_for(world, 1);
    assert_vec_near(wind_of(world, vec3(0, 0, 10)), upwind, 1e-9);
    assert_ok(strand_world_seed(world, 2, &test_error));
    assert_between(vec_distance(wind_of(world, vec3(0, 0, 10)), upwind), 0.05, 20);
    strand_world_destroy(world);
}

TEST(the_sun_sets_in_the_west_before_the_moon_rises_in_the_east)
{
    assert_vec_near(daylight_sun(18), vec3(-1, 0, 0), 1e-12);
    assert_vec_near(daylight_moon(19.5), vec3(1, 0, 0), 1e-12);
    assert_true(daylight_sun(12).z > 0.8 && daylight_sun(22).z < 0 && daylight_moon(22).z > 0);
}

RUN_TESTS(CASE(normals_and_the_waters_rise_are_the_surfaces_derivatives),
          CASE(the_swell_is_the_height_from_crest_to_trough),
          CASE(a_ray_stops_at_the_first_wave_from_either_side),
          CASE(a_north_wind_blows_south_and_grows_with_height),
          CASE(gusts_have_the_stated_strength_drift_with_the_wind_and_follow_the_seed),
          CASE(the_sun_sets_in_the_west_before_the_moon_rises_in_the_east))
