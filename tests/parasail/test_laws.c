#include "parasail/aero.h"
#include "parasail/helm.h"
#include "parasail/hull.h"
#include "parasail/person.h"
#include "parasail/racetrack.h"
#include "tow.h"

static const double AIR = 1.225;
static const Vec3 STILL = {0};

static Mat3 turned(double roll_deg, double pitch_deg, double yaw_deg)
{
    return quat_to_mat(
        quat_from_angles(vec3(radians(roll_deg), radians(pitch_deg), radians(yaw_deg))));
}

TEST(in_trim_the_canopy_has_its_coefficients)
{
    DEFAULTS(parasail, def);
    const Mat3 axes = turned(0, -degrees(atan2(0.45, 0.75)), 0);
    const CanopyLoad load = aero_canopy(&def, AIR, axes, vec3(10, 0, 0), STILL);
    const double pressure = 0.5 * AIR * 100 * 27;
    assert_vec_near(load.force, vec3(-0.45 * pressure, 0, 0.75 * pressure), 1e-6);
    assert_vec_near(load.torque, STILL, 1e-9);
    assert_vec_near(aero_canopy(&def, AIR, axes, STILL, STILL).force, STILL, 0);
}

TEST(lift_points_up_whatever_the_attitude)
{
    DEFAULTS(parasail, def);
    for (int roll = -180; roll < 180; roll += 30) {
        for (int pitch = -90; pitch <= 90; pitch += 30) {
            const Vec3 force =
                aero_canopy(&def, AIR, turned(roll, pitch, 0), vec3(10, 0, 0), STILL).force;
            assert_that(force.z > 0.1 * 0.5 * AIR * 100 * 27);
        }
    }
}

TEST(the_weathervane_turns_the_front_into_the_air_from_every_side)
{
    DEFAULTS(parasail, def);
    for (int yaw = -175; yaw < 180; yaw += 10) {
        const Vec3 torque = aero_canopy(&def, AIR, turned(0, 0, yaw), vec3(10, 0, 0), STILL).torque;
        assert_that(torque.z * yaw < 0.0);
    }
}

TEST(water_drag_is_built_up_by_body_part_and_capped)
{
    DEFAULTS(parasail, def);
    const double depths[] = {0.0, 0.05, 0.3, 0.8, 1.2};
    Wetting before = {.area = -1.0, .centroid = -1.0};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        const Wetting wetting = person_wetting(&def, depths[i]);
        assert_int_equal(wetting.contact, CONTACT_AIR + i);
        assert_that(wetting.area > before.area && wetting.centroid > before.centroid);
        assert_between(wetting.centroid, 0.5 * depths[i], 0.6 * depths[i]);
        before = wetting;
    }
    const Wetting feet = person_wetting(&def, 0.05);
    assert_near(person_water_drag(&def, feet, 1000, vec3(2, 0, 0)).x,
                -0.5 * 1000 * feet.area * 4 * 5 / 80, 1e-9);
    assert_between(-person_water_drag(&def, before, 1000, vec3(10, 0, 0)).x, 20, 5 * 9.81);
}

TEST(wellbeing_has_five_grades)
{
    const double loads[] = {1.14, 1.16, 1.59, 1.61, 2.49, 2.51, 3.99, 4.01};
    for (size_t i = 0; i < COUNT_OF(loads); i++) {
        assert_int_equal(person_wellbeing(loads[i], CONTACT_SHINS, false), (i + 1) / 2);
    }
    assert_int_equal(person_wellbeing(1, CONTACT_TORSO, false),
                     STRAND_WELLBEING_CALL_THE_AMBULANCE);
    assert_int_equal(person_wellbeing(1, CONTACT_GROUND, false), STRAND_WELLBEING_EASY);
    assert_int_equal(person_wellbeing(1, CONTACT_AIR, true), STRAND_WELLBEING_JAIL_THE_CAPTAIN);
}

TEST(the_hull_resists_a_hundred_times_more_across_than_along)
{
    DEFAULTS(boat, def);
    const Mat3 axes = turned(0, 0, 0);
    const Vec3 along = hull_force(&def, axes, def.draft, vec3(2, 0, 0), 9.81, 0.002);
    const Vec3 across = hull_force(&def, axes, def.draft, vec3(0, 2, 0), 9.81, 0.002);
    assert_near(across.y / along.x, 100, 1e-6);
    assert_near(along.z, def.mass * 9.81 / 4, 1e-6);
    assert_near(hull_thrust(&def, 1, hull_immersion(&def, def.draft)), def.thrust, 0);
    assert_near(hull_thrust(&def, 1, hull_immersion(&def, 0.0)), 0, 0);
}

static Tow cruising_tow(void)
{
    return (Tow){.pull = {-1000, 0, 500},
                 .height = 32,
                 .target_height = 32,
                 .trim_airspeed = 11.3,
                 .edge_airspeed = 9.0,
                 .flying = true};
}

TEST(the_helm_damps_only_sinking)
{
    Tow tow = cruising_tow();
    assert_near(helm_airspeed(&tow), 11.3, 1e-9);
    tow.climb = 3.0;
    assert_near(helm_airspeed(&tow), 11.3, 1e-9);
    tow.climb = -1.0;
    assert_that(helm_airspeed(&tow) > 11.5);
}

TEST(the_floor_follows_the_tailwind_and_rises_when_the_line_is_slack)
{
    Tow tow = cruising_tow();
    tow.height = 55.0;
    const double floor = helm_airspeed(&tow);
    assert_between(floor, tow.edge_airspeed, tow.trim_airspeed);
    tow.pull = vec3(-299, 0, 0);
    assert_near(helm_airspeed(&tow), floor + 2.0, 1e-9);
    assert_near(helm_steady_speed(vec3(1, 0, 0), vec3(3, 0, 0), floor), floor + 3.0, 1e-9);
    assert_near(helm_steady_speed(vec3(1, 0, 0), vec3(0, 6, 0), 10.0), 8.0, 1e-9);
}

TEST(the_racetrack_is_smooth_and_closed_either_way_round)
{
    DEFAULTS(racetrack, track);
    track.center = vec3(40, -70, 0);
    track.heading_deg = 25;
    for (int way = 0; way < 2; way++) {
        track.clockwise = way;
        const double length = racetrack_length(&track);
        double turned_by = 0.0;
        for (int i = 0; i < 1000; i++) {
            const TrackPoint here = racetrack_at(&track, length * i / 1000);
            const TrackPoint next = racetrack_at(&track, length * (i + 1) / 1000);
            const Vec3 way_on = vec_sub(next.position, here.position);
            assert_within_percent(vec_length(way_on), length / 1000, 2);
            assert_near(wrap_angle(atan2(way_on.y, way_on.x) - here.heading), 0, 0.01);
            assert_near(
                remainder(racetrack_nearest(&track, here.position) - length * i / 1000, length), 0,
                1e-6);
            turned_by += here.curvature * length / 1000;
        }
        assert_near(turned_by, way ? -2 * PI : 2 * PI, 0.05);
    }
    assert_near(racetrack_reach(&track, radians(25)), 230, 1e-9);
    assert_near(racetrack_reach(&track, radians(115)), 80, 1e-9);
}

RUN_TESTS(CASE(in_trim_the_canopy_has_its_coefficients), CASE(lift_points_up_whatever_the_attitude),
          CASE(the_weathervane_turns_the_front_into_the_air_from_every_side),
          CASE(water_drag_is_built_up_by_body_part_and_capped), CASE(wellbeing_has_five_grades),
          CASE(the_hull_resists_a_hundred_times_more_across_than_along),
          CASE(the_helm_damps_only_sinking),
          CASE(the_floor_follows_the_tailwind_and_rises_when_the_line_is_slack),
          CASE(the_racetrack_is_smooth_and_closed_either_way_round))
