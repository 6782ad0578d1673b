/* The stereo mix: where sources are heard, and that nothing makes it clip or click. */
#include "listening.h"

#include <pthread.h>
#include <stdatomic.h>
#include <strand/save.h>

static const char REVVING[] =
    "return { vehicles = { { name = 'car', preset = 'hmmwv', position = { 0, 0 } } },"
    " scenes = { { name = 'rev', actions = { set('car.throttle', 0.8), set('car.brake', 1) } } } }";

static Tape revving_engine(void)
{
    Tape tape = tape_open(REVVING, MIX);
    tape_solo(&tape, STRAND_VOICE_ENGINE);
    run_for(tape.world, 1.5);
    tape.paused = true;
    return tape;
}

static Clip listen_from(Tape *tape, strand_camera camera)
{
    tape->camera = &camera;
    const Clip clip = clip_part(tape_record(tape, 0.8), 0.4, 0.8);
    tape->camera = NULL;
    return clip;
}

static void assert_clean(const Tape *tape)
{
    for (int side = 0; side < 2; side++) {
        const Clip whole = {tape->sides[side].items, tape->sides[side].count};
        assert_between(clip_peak(whole), 0.01, 0.8901);
        assert_between(sharpest_click(whole), 0, CLICK);
    }
}

TEST(the_detector_finds_a_splice)
{
    only_without_sanitizers();
    Tape tape = revving_engine();
    const Clip clip = tape_record(&tape, 0.5);
    assert_clean(&tape);
    for (size_t i = clip.count / 2; i < clip.count; i++) {
        tape.sides[0].items[i] += 0.01F;
    }
    assert_between(sharpest_click(clip), CLICK, INFINITY);
    tape_close(&tape);
}

TEST(a_source_is_heard_by_distance_and_direction)
{
    only_without_sanitizers();
    Tape tape = revving_engine();
    Clip clip = listen_from(&tape, camera_at(-20, 0, 1));
    const double near = clip_rms(clip);
    const double brightness = band_rms(clip, 4000, 8000) / near;
    assert_within_percent(clip_rms(tape_right(&tape, clip)), near, 2);
    clip = listen_from(&tape, camera_at(-200, 0, 1));
    assert_within_percent(clip_rms(clip), near / 10, 10);
    assert_between(band_rms(clip, 4000, 8000) / clip_rms(clip), 0, 0.7 * brightness);
    clip = listen_from(&tape, camera_at(0, -20, 1)); /* The car is on the left. */
    assert_between(clip_rms(clip) / clip_rms(tape_right(&tape, clip)), 4, 10);
    assert_within_percent(hypot(clip_rms(clip), clip_rms(tape_right(&tape, clip))), sqrt(2) * near,
                          10);
    assert_clean(&tape);
    tape_close(&tape);
}

TEST(a_passing_car_falls_in_pitch_as_doppler_says)
{
    only_without_sanitizers();
    const double sound_speed = 343;
    Tape tape = tape_open("return { vehicles = { { name = 'car', preset = 'hmmwv', speed = 20,"
                          " position = { 0, 0 } } } }",
                          MIX);
    tape_solo(&tape, STRAND_VOICE_ENGINE);
    set(tape.world, "car.throttle", 0.6);
    run_for(tape.world, 1);
    tape.paused = true; /* The channels then hold still. */
    const double firing = get(tape.world, "car.engine_rpm") / 15;
    const double speed = get(tape.world, "car.vx");
    assert_within_percent(strongest_line(listen_from(&tape, camera_at(200, 0, 1)), 0, RATE),
                          firing * sound_speed / (sound_speed - speed), 0.5);
    assert_within_percent(strongest_line(listen_from(&tape, camera_at(-200, 0, 1)), 0, RATE),
                          firing * sound_speed / (sound_speed + speed), 0.5);

    /* A camera that keeps pace hears no shift. */
    tape.paused = false;
    strand_camera camera;
    tape.camera = &camera;
    double rpm = 0;
    for (int i = 0; i < 80; i++) {
        camera = camera_at(get(tape.world, "car.x") - 15, 0, 2);
        rpm = i == 58 ? get(tape.world, "car.engine_rpm") : rpm;
        tape_record(&tape, 0.01);
    }
    const Clip last = {tape.sides[0].items + tape.sides[0].count - 2 * RATE / 5, 2 * RATE / 5};
    assert_within_percent(strongest_line(last, 0, RATE), rpm / 15, 1);
    tape_close(&tape);
}

TEST(water_muffles)
{
    Tape tape = tape_open("return { sea = { level = 20, swell = 0 },"
                          " drones = { { position = { 0, 0, 26 } } } }",
                          MIX);
    tape_solo(&tape, STRAND_VOICE_DRONE);
    const double above = band_rms(listen_from(&tape, camera_at(0, 0, 21)), 2000, 8000);
    const Clip below = listen_from(&tape, camera_at(0, 0, 19));
    assert_between(band_rms(below, 2000, 8000) / above, 0, 0.02);
    assert_between(band_rms(below, 50, 300), 0.002, 0.05);
    assert_clean(&tape);
    tape_close(&tape);
}

TEST(pauses_resets_restores_and_cuts_make_no_click)
{
    Tape tape = tape_open(REVVING, MIX);
    strand_camera camera = camera_at(-5, 0, 2);
    tape.camera = &camera;
    strand_save *save = NULL;
    tape_record(&tape, 0.6);
    assert_ok(strand_world_save(tape.world, &save, &test_error));
    assert_ok(strand_sound_set_volume(tape.sound, 0, &test_error));
    tape.paused = true;
    assert_near(clip_peak(clip_part(tape_record(&tape, 0.2), 0.1, 0.2)), 0, 0);
    assert_ok(strand_sound_set_volume(tape.sound, 1, &test_error));
    tape.paused = false;
    assert_between(clip_rms(tape_record(&tape, 0.2)), 0.05, 0.5);
    assert_ok(strand_world_reset(tape.world, &test_error));
    tape_record(&tape, 0.2);
    assert_ok(strand_world_restore(tape.world, save, &test_error));
    for (int i = 0; i < 8; i++) {
        tape_record(&tape, 0.15);
        camera = camera_at(i % 3 ? 3 : 300, i % 2 ? 4 : -4, 2);
        camera.view = i % 2 ? STRAND_VIEW_DRIVER : STRAND_VIEW_SIDE;
    }
    assert_clean(&tape);
    strand_save_destroy(save);
    tape_close(&tape);
}

TEST(a_crowd_of_vehicles_is_limited_without_a_click)
{
    Tape tape = tape_open("local cars = {} for i = 1, 6 do cars[i] = { name = 'car' .. i, preset ="
                          " 'hmmwv', position = { 0, 3 * i } } end return { vehicles = cars }",
                          MIX);
    assert_int_equal(strand_sound_find(tape.sound, STRAND_VOICE_ENGINE, "car6"), 5);
    const strand_camera camera = camera_at(0, 10, 2);
    tape.camera = &camera;
    tape.paused = true;
    tape_record(&tape, 0.1);
    for (int32_t i = 0; i < 6; i++) {
        assert_ok(strand_event_emit(tape.world, "landing",
                                    strand_sound_describe(tape.sound, i)->name, "ground", 9, false,
                                    &test_error));
    }
    assert_between(clip_peak(tape_record(&tape, 0.4)), 0.8, 1);
    assert_clean(&tape);
    tape_close(&tape);
}

TEST(the_samples_repeat_however_they_are_read_and_change_no_bit_of_the_physics)
{
    Tape tape = tape_open(REVVING, MIX);
    Tape twin = tape_open(REVVING, MIX);
    strand_scenario *silent = scenario_of(REVVING, NULL);
    const Clip clip = tape_record(&tape, 0.5);
    for (size_t at = 0; at < clip.count;) {
        run_for(twin.world, 0.01);
        assert_ok(strand_sound_update(twin.sound, NULL, &test_error));
        for (int i = 0; i < RATE / 100; i++, at++) {
            float frame[2];
            strand_sound_voice(twin.sound, 0, frame, 2);
            strand_sound_mix(twin.sound, frame, 1);
            assert_that(frame[0] == clip.samples[at] && frame[1] == tape.sides[1].items[at]);
        }
    }
    run_for(strand_scenario_world(silent), 0.5);
    assert_same_channels(tape.world, strand_scenario_world(silent));
    strand_scenario_destroy(silent);
    tape_close(&twin);
    tape_close(&tape);
}

TEST(other_sample_rates_keep_the_level)
{
    static const int32_t rates[] = {8000, 44100, 192000};
    Tape tape = revving_engine();
    const double usual = clip_rms(clip_part(tape_record(&tape, 0.5), 0.25, 0.5));
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        static float samples[192000];
        strand_sound *sound = NULL;
        const strand_sound_def def = {.size = sizeof def, .sample_rate = rates[i]};
        assert_ok(strand_sound_create(tape.world, &def, &sound, &test_error));
        assert_ok(strand_sound_update(sound, NULL, &test_error));
        strand_sound_mix(sound, samples, rates[i] / 2);
        assert_within_percent(clip_rms((Clip){samples + rates[i] / 2, (size_t)rates[i] / 2}), usual,
                              15);
        strand_sound_destroy(sound);
    }
    const strand_sound_def slow = {.size = sizeof slow, .sample_rate = 100};
    const strand_camera lost = camera_at(NAN, 0, 0);
    strand_sound *sound = NULL;
    assert_bad_input(strand_sound_create(tape.world, &slow, &sound, &test_error), "sample_rate");
    assert_bad_input(strand_sound_update(tape.sound, &lost, &test_error), "listener.pose");
    assert_bad_input(strand_sound_set_volume(tape.sound, NAN, &test_error), "from 0 to 1");
    tape_close(&tape);
}

typedef struct Reader {
    strand_sound *sound;
    atomic_bool stop;
    _Atomic double peak;
} Reader;

static void *read_on(void *user)
{
    Reader *reader = user;
    while (!reader->stop) {
        float samples[256];
        strand_sound_voice(reader->sound, 0, samples, 256);
        strand_sound_mix(reader->sound, samples, 128);
        reader->peak = greater(reader->peak, clip_peak((Clip){samples, 256}));
    }
    return NULL;
}

/* `make test-threads` runs this under ThreadSanitizer. */
TEST(an_audio_thread_reads_while_the_world_runs)
{
    Tape tape = tape_open(REVVING, MIX);
    Reader reader = {.sound = tape.sound};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, read_on, &reader), 0);
    for (int i = 0; i < 300 || (reader.peak < 0.05 && i < 30000); i++) {
        run_for(tape.world, 0.002);
        assert_ok(strand_sound_update(tape.sound, NULL, &test_error));
        assert_ok(strand_sound_set_volume(tape.sound, i % 2 ? 1 : 0.9, &test_error));
    }
    reader.stop = true;
    assert_int_equal(pthread_join(thread, NULL), 0);
    assert_between(reader.peak, 0.05, 0.8901);
    tape_close(&tape);
}

/* It is judged in pieces that overlap, so that nine minutes need not be kept. */
TEST(the_programme_neither_clips_nor_clicks)
{
    enum { PIECE = 2 * RATE, OVERLAP = RATE / 50 };
    Tape tape = tape_open("return include('island.lua')", MIX);
    const double length = test_is_long() ? INFINITY : test_is_sanitized() ? 2 : 10;
    strand_show *show = NULL;
    strand_camera camera;
    tape.camera = &camera;
    assert_ok(strand_show_create(tape.world, NULL, &show, &test_error));
    while (!strand_scenario_ended(tape.scenario) && strand_world_time(tape.world) < length) {
        assert_ok(strand_show_update(show, &test_error));
        assert_that(strand_show_camera(show, strand_show_view(show), &camera));
        tape_record(&tape, 0.01);
        for (int side = 0; side < 2 && tape.sides[side].count >= PIECE; side++) {
            const Clip piece = {tape.sides[side].items, tape.sides[side].count};
            if (!(clip_peak(piece) < 0.8901 && sharpest_click(piece) < CLICK &&
                  clip_rms(piece) > 0.001)) {
                check_failed(__FILE__, __LINE__, "before %g s: peak %g, click %g, RMS %g",
                             strand_world_time(tape.world), clip_peak(piece), sharpest_click(piece),
                             clip_rms(piece));
            }
            memmove(tape.sides[side].items, piece.samples + piece.count - OVERLAP,
                    OVERLAP * sizeof(float));
            tape.sides[side].count = OVERLAP;
        }
    }
    strand_show_destroy(show);
    tape_close(&tape);
}

RUN_TESTS(CASE(the_detector_finds_a_splice), CASE(a_source_is_heard_by_distance_and_direction),
          CASE(a_passing_car_falls_in_pitch_as_doppler_says), CASE(water_muffles),
          CASE(pauses_resets_restores_and_cuts_make_no_click),
          CASE(a_crowd_of_vehicles_is_limited_without_a_click),
          CASE(the_samples_repeat_however_they_are_read_and_change_no_bit_of_the_physics),
          CASE(other_sample_rates_keep_the_level), CASE(an_audio_thread_reads_while_the_world_runs),
          CASE(the_programme_neither_clips_nor_clicks))
