#include "base/text.h"
#include "slalom.h"
#include "support/check.h"
#include "support/places.h"
#include "support/program.h"
#include "support/running.h"
#include "support/scenarios.h"

#include <strand/save.h>
#include <strand/world.h>

/* All channels of the plain run, and its events. */
static const char *plain_csv;
static const char *plain_events;

static void run_plain(void)
{
    if (!plain_csv) {
        slalom_write();
        assert_done(STRAND("run", "slalom.lua", "--csv", "plain.csv", "--rate", "50", "--events",
                           "plain.jsonl", "--record-inputs", "recorded.csv"));
        plain_csv = scratch_read("plain.csv");
        plain_events = scratch_read("plain.jsonl");
        assert_true(csv_number(plain_csv, -1, "car.x") > 2 * SLALOM_SECONDS);
    }
}

static void assert_same_text(const char *text, const char *expected)
{
    size_t same = 0;
    while (text[same] && text[same] == expected[same]) {
        same++;
    }
    if (text[same] != expected[same]) {
        check_failed(__FILE__, __LINE__, "byte %zu on reads \"%.60s\", not \"%.60s\"", same,
                     text + same, expected + same);
    }
}

TEST(two_runs_give_the_same_bytes_with_and_without_vector_code)
{
    run_plain();
    for (int scalar = 0; scalar < 2; scalar++) {
        const Outcome again = assert_done(launch(&(Launch){
            ARGUMENTS("run", "slalom.lua", "--csv", "-", "--rate", "50", "--events", "again.jsonl"),
            .environment = {scalar ? "STRAND_SIMD=scalar" : NULL}}));
        assert_same_text(again.out, plain_csv);
        assert_same_text(scratch_read("again.jsonl"), plain_events);
    }
}

TEST(recorded_inputs_repeat_the_run)
{
    run_plain();
    const Outcome replay = assert_done(STRAND("run", "slalom.lua", "--csv", "-", "--rate", "50",
                                              "--set", "vehicles.1.inputs=recorded.csv"));
    assert_same_text(replay.out, plain_csv);
}

/* The controller takes the wheel, changes the wind, and hands back on a step in which the autopilot
 * decides. */
TEST(a_run_driven_by_autopilot_and_controller_repeats_from_its_recording)
{
    scratch_text("auto.lua",
                 "return { duration = 0.3, ground = { soil = 'dune' }, vehicles = { {"
                 " 'hmmwv', speed = 3, autopilot = { waypoints = { { 30, 9 } } } } } }");
    const char *lines = "{\"steps\": 20}\n"
                        "{\"steps\": 23, \"set\": {\"car.steering\": -0.3, \"wind.speed\": 4}}\n"
                        "{\"steps\": 7, \"set\": {\"car.locks\": true, \"car.throttle\": 0.123}}\n"
                        "{\"steps\": 30, \"set\": {\"car.autopilot\": 1, \"car.speed_limit\": 2}}\n"
                        "{\"steps\": 70, \"set\": {\"car.selector\": \"2\"}}\n";
    assert_done(launch(&(Launch){ARGUMENTS("run", "auto.lua", "--pipe", "--csv", "driven.csv",
                                           "--rate", "500", "--record-inputs", "auto.csv"),
                                 .input = lines}));
    const char *driven = scratch_read("driven.csv");
    assert_near(csv_number(driven, 25, "car.autopilot"), 0, 0);
    assert_near(csv_number(driven, -1, "car.autopilot"), 1, 0);
    const Outcome replay = assert_done(STRAND("run", "auto.lua", "--csv", "-", "--rate", "500",
                                              "--set", "vehicles.1.inputs=auto.csv"));
    assert_same_text(replay.out, driven);

    const Outcome without =
        assert_done(STRAND("run", "auto.lua", "--csv", "-", "--set", "vehicles.1.inputs=auto.csv",
                           "--set", "vehicles.1.autopilot=nil"));
    assert_near(csv_number(without.out, -1, "car.y"), csv_number(driven, -1, "car.y"), 0);
}

TEST(the_pipe_and_the_c_example_give_the_same_bits)
{
    if (test_is_sanitized()) {
        skip(); /* It takes seconds there. */
    }
    const Outcome example = assert_done(launch(&(Launch){.program = build_path("examples/drive")}));
    scratch_text("sand.lua", "return { ground = { soil = 'dune' }, vehicles = { 'hmmwv' } }");
    const Outcome piped = assert_done(launch(&(Launch){
        ARGUMENTS("run", "sand.lua", "--pipe", "--channels", "car.x"),
        .input = "{\"steps\": 1, \"set\": {\"car.throttle\": 0.5}}\n{\"steps\": 1499}\n"}));
    const double x = strtod(example.out + strlen("x = "), NULL);
    assert_true(x > 4);
    assert_near(strtod(strrchr(piped.out, ':') + 1, NULL), x, 0);
    assert_between(strtod(strstr(example.out, "rut ") + 4, NULL), 2, 20);
}

TEST(a_saved_world_goes_on_in_a_new_process)
{
    run_plain();
    char half[32];
    text_format(half, sizeof half, "%g", SLALOM_SECONDS / 2);
    assert_done(STRAND("run", "slalom.lua", "--duration", half, "--save", "half.save"));
    const Outcome rest = assert_done(
        STRAND("run", "slalom.lua", "--load", "half.save", "--csv", "-", "--rate", "50"));
    assert_same_text(from_line(rest.out, 1), from_line(plain_csv, 1 + (int)(SLALOM_SECONDS * 25)));

    assert_exit(STRAND("run", "slalom.lua", "--load", "half.save", "--set", "scenes.1.name=other"),
                2, "half.save: ");
    scratch_bytes("cut.save", scratch_read("half.save"), 100);
    assert_exit(STRAND("run", "slalom.lua", "--load", "cut.save"), 2, "cut.save: ");
}

TEST(a_scene_begins_alike_from_the_start_and_from_the_cache)
{
    run_plain();
    for (int round = 0; round < 2; round++) {
        const Outcome scene = assert_done(STRAND("run", "slalom.lua", "--scene", "late", "--csv",
                                                 "-", "--rate", "50", "--events", "scene.jsonl"));
        assert_int_equal(strstr(scene.err, "from a saved world") != NULL, round);
        assert_same_text(from_line(scene.out, 1),
                         from_line(plain_csv, 1 + (int)lround(SLALOM_SECONDS * 20)));
        assert_contains(plain_events, scratch_read("scene.jsonl"));
        assert_contains(scratch_read("scene.jsonl"),
                        "\"event\": \"scene_start\", \"name\": \"late\"");
    }
    const Outcome changed = assert_done(STRAND("run", "slalom.lua", "--scene", "late", "--duration",
                                               "0", "--set", "ground.soil=beach"));
    assert_null(strstr(changed.err, "from a saved world"));
}

TEST(frame_rates_and_a_restore_change_no_bit)
{
    static const double rates[] = {30, 60, 144};
    const char *text = slalom_write();
    strand_scenario *stepped = scenario_of(text, NULL);
    strand_scenario *advanced = scenario_of(text, NULL);
    strand_world *world = strand_scenario_world(advanced);
    scenario_run_to_end(stepped);
    const int64_t steps = strand_world_steps(strand_scenario_world(stepped));
    strand_save *save = NULL;
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        assert_ok(strand_world_reset(world, &test_error));
        while (strand_world_time(world) + 1 / rates[i] < SLALOM_SECONDS - 0.004) {
            assert_ok(strand_world_advance(world, 1 / rates[i], &test_error));
            if (!save && strand_world_steps(world) >= steps / 2) {
                assert_ok(strand_world_save(world, &save, &test_error));
            }
        }
        scenario_run_to_end(advanced);
        assert_same_channels(world, strand_scenario_world(stepped));
    }
    assert_ok(strand_world_restore(world, save, &test_error));
    assert_between(strand_world_time(world) / SLALOM_SECONDS, 0.5, 0.7);
    scenario_run_to_end(advanced);
    assert_same_channels(world, strand_scenario_world(stepped));
    strand_save_destroy(save);
    strand_scenario_destroy(stepped);
    strand_scenario_destroy(advanced);
}

RUN_TESTS(CASE(two_runs_give_the_same_bytes_with_and_without_vector_code),
          CASE(recorded_inputs_repeat_the_run),
          CASE(a_run_driven_by_autopilot_and_controller_repeats_from_its_recording),
          CASE(the_pipe_and_the_c_example_give_the_same_bits),
          CASE(a_saved_world_goes_on_in_a_new_process),
          CASE(a_scene_begins_alike_from_the_start_and_from_the_cache),
          CASE(frame_rates_and_a_restore_change_no_bit))
