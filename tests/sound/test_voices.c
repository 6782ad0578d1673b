/* Each voice, dry, against what its channels say. */
#include "base/text.h"
#include "listening.h"
#include "support/places.h"

static const double EVERYTHING = RATE / 2.0; /* Hz */

/* `world` and `car` are more keys of the scenario and of its vehicle. */
static Tape car_tape(const char *world, const char *car, int voice)
{
    char text[1024];
    text_format(
        text, sizeof text,
        "return { vehicles = { { name = 'car', preset = 'hmmwv', position = { 0, 0 }, %s } }, %s }",
        car, world);
    return tape_open(text, voice);
}

/* A plane that slopes down along +X, through the sea's level at x = 10. */
static const char *shore_with(const char *more)
{
    static char text[512];
    scratch_text("shore.asc", "ncols 3\nnrows 2\nxllcenter -100\nyllcenter -50\ncellsize 100\n"
                              "5.5 0.5 -4.5\n5.5 0.5 -4.5\n");
    text_format(text, sizeof text, "ground = { heightmap = 'shore.asc' }, %s", more);
    return text;
}

static void assert_fires_at_its_speed(Tape *tape, int cylinders)
{
    const double before = get(tape->world, "car.engine_rpm");
    const Clip clip = tape_record(tape, 0.7);
    const double rpm = (before + get(tape->world, "car.engine_rpm")) / 2;
    assert_within_percent(strongest_line(clip, 0, EVERYTHING), rpm * cylinders / 120, 2);
}

TEST(the_strongest_line_of_the_v8_is_rpm_over_15)
{
    only_without_sanitizers();
    Tape tape = car_tape("", "", STRAND_VOICE_ENGINE);
    double rpms[4];
    double levels[4];
    for (int i = 0; i < 4; i++) {
        /* Held by its brakes, the engine settles against the converter. */
        set(tape.world, "car.brake", 1);
        set(tape.world, "car.throttle", i / 3.0);
        tape_record(&tape, 1.2);
        assert_fires_at_its_speed(&tape, 8);
        rpms[i] = get(tape.world, "car.engine_rpm");
        levels[i] = clip_rms(tape_record(&tape, 0.2));
    }
    assert_between(rpms[3] / rpms[0], 2, 5);
    assert_between(levels[0], 0.03, 0.1); /* The idle is heard. */
    assert_between(levels[3] / levels[0], 1.7, 5);
    tape_close(&tape);
}

TEST(other_engines_fire_by_their_cylinders)
{
    static const int counts[] = {3, 4, 6, 12};
    for (size_t i = 0; i < (test_is_sanitized() ? 1 : COUNT_OF(counts)); i++) {
        char car[64];
        text_format(car, sizeof car, "cylinders = %d", counts[i]);
        Tape tape = car_tape("", car, STRAND_VOICE_ENGINE);
        set(tape.world, "car.throttle", 0.5);
        set(tape.world, "car.brake", 1);
        tape_record(&tape, 1.2);
        assert_fires_at_its_speed(&tape, counts[i]);
        tape_close(&tape);
    }
}

TEST(an_electric_motor_hums_at_twice_its_electrical_frequency)
{
    Tape tape = car_tape("", "cylinders = 0", STRAND_VOICE_ENGINE);
    set(tape.world, "car.throttle", 0.5);
    set(tape.world, "car.brake", 1);
    tape_record(&tape, 1.2);
    const Clip clip = tape_record(&tape, 0.5);
    const double electrical = 4 * get(tape.world, "car.engine_rpm") / 60;
    assert_within_percent(strongest_line(clip, 0, EVERYTHING), 2 * electrical, 2);
    assert_within_percent(strongest_line(clip, 3 * electrical, EVERYTHING), 6 * electrical, 2);
    tape_close(&tape);
}

TEST(a_shift_takes_the_load_off_for_a_moment)
{
    only_without_sanitizers();
    Tape tape = car_tape("", "", STRAND_VOICE_ENGINE);
    set(tape.world, "car.throttle", 0.8);
    set(tape.world, "car.brake", 1);
    tape_record(&tape, 1);
    const double steady = clip_rms(tape_record(&tape, 0.3));
    assert_ok(strand_event_emit(tape.world, "shift", "carrier", "up", 2, false, &test_error));
    assert_within_percent(clip_rms(tape_record(&tape, 0.2)), steady, 10);
    assert_ok(strand_event_emit(tape.world, "shift", "car", "up", 2, false, &test_error));
    const Clip clip = tape_record(&tape, 1);
    assert_between(clip_rms(clip_part(clip, 0.05, 0.15)) / steady, 0.3, 0.75);
    assert_within_percent(clip_rms(clip_part(clip, 0.7, 1)), steady, 10);
    tape_close(&tape);
}

typedef struct Rolling {
    double all, low, high;
} Rolling;

static Rolling roll_on(const char *surface, const char *speed, double brake)
{
    char world[256];
    text_format(
        world, sizeof world,
        "obstacles = { { position = { 0, 0, 0 }, dimensions = { 80, 9, 0.2 }, surface = '%s' } }",
        surface);
    Tape tape = car_tape(world, speed, STRAND_VOICE_GROUND);
    set(tape.world, "car.brake", brake);
    const Clip clip = clip_part(tape_record(&tape, 0.7), 0.2, 0.7);
    const Rolling rolling = {clip_rms(clip), band_rms(clip, 100, 300), band_rms(clip, 1600, 5000)};
    assert_between(sharpest_click(clip), 0, CLICK);
    tape_close(&tape);
    return rolling;
}

TEST(tyres_sound_by_speed_surface_and_slip)
{
    only_without_sanitizers();
    const Rolling road = roll_on("hard", "speed = 10", 0);
    assert_between(roll_on("hard", "speed = 0", 1).all, 0, road.all / 100);
    assert_between(roll_on("hard", "speed = 3", 0).all / road.all, 0.2, 0.6);
    assert_between(roll_on("cobbles", "speed = 10", 0).low / road.low, 2, 20);
    assert_between(roll_on("planks", "speed = 10", 0).low / road.low, 2, 20);
    assert_between(roll_on("dry_sand", "speed = 10", 0).high / road.high, 1.5, 10);
    assert_between(roll_on("hard", "speed = 10, assists = false", 1).high / road.high, 2, 20);
}

TEST(each_knock_landing_and_water_entry_sounds_once)
{
    static const char *const events[][3] = {{"knock", "car.wheel2", ""},
                                            {"landing", "car", "ground"},
                                            {"impact", "car", ""},
                                            {"water_entry", "car.wheel0", ""}};
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        Tape tape = car_tape("", "", STRAND_VOICE_GROUND);
        assert_between(clip_rms(tape_record(&tape, 0.1)), 0, 0.002);
        assert_ok(strand_event_emit(tape.world, events[i][0], events[i][1], events[i][2], 4, false,
                                    &test_error));
        const Clip clip = tape_record(&tape, 1);
        const double struck = clip_rms(clip_part(clip, 0, 0.15));
        assert_between(struck, 0.03, 0.5);
        assert_between(clip_rms(clip_part(clip, 0.8, 1)), 0, struck / 4);
        assert_between(sharpest_click((Clip){tape.sides[0].items, tape.sides[0].count}), 0, CLICK);
        tape_close(&tape);
    }
}

TEST(wheels_splash_as_they_enter_the_sea)
{
    Tape tape = car_tape(shore_with("sea = { swell = 0 }"), "speed = 8", STRAND_VOICE_GROUND);
    set(tape.world, "car.brake", 0);
    tape_record(&tape, 0.3);
    const double dry = band_rms(tape_record(&tape, 0.3), 2000, 6000);
    for (int i = 0; i < 200 && count_events(tape.world, "water_entry", NULL) == 0; i++) {
        tape_record(&tape, 0.01);
    }
    assert_between(band_rms(tape_record(&tape, 0.15), 2000, 6000) / dry, 5, 100);
    tape_record(&tape, 1);
    assert_int_equal(count_events(tape.world, "water_entry", NULL), 4);
    tape_close(&tape);
}

TEST(four_rotors_beat_round_their_blade_frequency)
{
    Tape tape = tape_open("return { drones = { { name = 'drone', position = { 0, 0, 10 } } } }",
                          STRAND_VOICE_DRONE);
    tape_record(&tape, 1);
    const Clip clip = tape_record(&tape, 3);
    const double blades = get(tape.world, "drone.rotor0.rpm") / 30;
    assert_within_percent(strongest_line(clip, 0, EVERYTHING), blades, 2.5);
    double quietest = INFINITY;
    double loudest = 0;
    for (int i = 0; i < 19; i++) {
        const double level =
            band_rms(clip_part(clip, 0.15 * i, 0.15 * (i + 1)), 0.75 * blades, 1.25 * blades);
        quietest = lesser(quietest, level);
        loudest = greater(loudest, level);
    }
    /* One rotor's gusts alone stay within a factor of 1.8. */
    assert_between(loudest / quietest, 3, INFINITY);
    tape_close(&tape);
}

TEST(an_outboard_races_as_its_propeller_leaves_the_water)
{
    char text[1024];
    text_format(
        text, sizeof text, "return { %s }",
        shore_with("sea = { swell = 0 }, boat = { position = { 60, 0 }, heading_deg = 180 }"));
    Tape tape = tape_open(text, STRAND_VOICE_OUTBOARD);
    set(tape.world, "boat.autopilot", 0);
    const double idle = clip_rms(tape_record(&tape, 0.5));
    set(tape.world, "boat.throttle", 1);
    tape_record(&tape, 2.5);
    Clip clip = tape_record(&tape, 0.4);
    assert_near(get(tape.world, "boat.immersion"), 1, 0.01);
    const double pulling = strongest_line(clip, 0, EVERYTHING);
    assert_within_percent(pulling, get(tape.world, "boat.engine_rpm") / 30, 2);
    assert_between(clip_rms(clip) / idle, 2.5, 8);
    run_until(tape.world, "boat.stuck", 1, 30);
    tape_record(&tape, 0.2);
    clip = tape_record(&tape, 0.4);
    assert_between(get(tape.world, "boat.immersion"), 0, 0.6);
    assert_between(strongest_line(clip, 0, EVERYTHING) / pulling, 1.08, 1.3);
    tape_close(&tape);
}

TEST(breakers_come_and_go_on_the_nearest_shore)
{
    char text[1024];
    text_format(text, sizeof text, "return { %s }", shore_with("sea = { swell = 0.4 }"));
    Tape tape = tape_open(text, STRAND_VOICE_SURF);
    const strand_camera camera = camera_at(-15, 3, 4);
    tape.camera = &camera;
    const Clip clip = tape_record(&tape, 5.5);
    assert_vec_near(strand_sound_describe(tape.sound, tape.source)->position, vec3(10, 3, 0), 0.5);
    assert_between(clip_rms(clip_part(clip, 1, 2)) / clip_rms(clip_part(clip, 5, 5.5)), 2, 10);
    tape_close(&tape);
}

TEST(the_wind_rises_with_its_speed)
{
    Tape tape = tape_open("return { wind = { speed = 0 } }", STRAND_VOICE_WIND);
    assert_between(clip_peak(tape_record(&tape, 0.3)), 0, 1e-6);
    set(tape.world, "wind.speed", 4);
    const double breeze = clip_rms(tape_record(&tape, 1));
    set(tape.world, "wind.speed", 16);
    assert_between(clip_rms(tape_record(&tape, 1)) / breeze, 3, 20);
    tape_close(&tape);
}

RUN_TESTS(CASE(the_strongest_line_of_the_v8_is_rpm_over_15),
          CASE(other_engines_fire_by_their_cylinders),
          CASE(an_electric_motor_hums_at_twice_its_electrical_frequency),
          CASE(a_shift_takes_the_load_off_for_a_moment),
          CASE(tyres_sound_by_speed_surface_and_slip),
          CASE(each_knock_landing_and_water_entry_sounds_once),
          CASE(wheels_splash_as_they_enter_the_sea),
          CASE(four_rotors_beat_round_their_blade_frequency),
          CASE(an_outboard_races_as_its_propeller_leaves_the_water),
          CASE(breakers_come_and_go_on_the_nearest_shore), CASE(the_wind_rises_with_its_speed))
