#include "base/random.h"
#include "base/text.h"
#include "scenario/driver_log.h"
#include "support/check.h"
#include "support/places.h"
#include "support/running.h"
#include "support/scenarios.h"

#include <strand/assists.h>

#define HEADER "time,steering,throttle,brake\n"

/* One vehicle serves all readings, so that each takes microseconds. */
static strand_status read_bytes(const void *bytes, size_t size, DriverLog *log)
{
    static strand_scenario *scenario;
    scenario = scenario ? scenario : scenario_of("return { vehicles = { 'hmmwv' } }", NULL);
    const char *path = scratch_bytes("log.csv", bytes, size);
    Keepsakes kept = {0};
    Loader loader = {.kept = &kept, .world = strand_scenario_world(scenario)};
    *log = (DriverLog){.vehicle = "car"};
    const strand_status status = driver_log_read(&loader, path, log, &test_error);
    arena_free(&loader.arena);
    arena_free(&kept.arena);
    free(kept.notes.items);
    return status;
}

static void assert_reads_as(const void *bytes, size_t size, const double (*rows)[4], size_t count)
{
    DriverLog log;
    assert_ok(read_bytes(bytes, size, &log));
    assert_int_equal(log.times.count, count);
    assert_int_equal(log.channels.count, LOG_CONTROLS);
    for (size_t i = 0; i < count; i++) {
        assert_near(log.times.items[i], rows[i][0], 0);
        assert_memory_equal(&log.cells.items[i * LOG_CONTROLS], &rows[i][1], 3 * sizeof(double));
    }
    driver_log_release(&log);
}

TEST(a_log_as_people_save_it_reads_like_a_clean_one)
{
    static const double rows[][4] = {{0, 0, 0, 1}, {1.5, -0.25, 0.5, 0}};
    static const char *const forms[] = {
        HEADER "0,0,0,1\n1.5,-0.25,0.5,0\n",
        "\xEF\xBB\xBFtime,steering,throttle,brake\r\n0,0,0,1\r\n1.5,-0.25,0.5,0",
        "time;steering;throttle;brake\n0;0;0;1\n1,5;-0,25;0,5;0\n",
        "sep=;\nTime;Steering;THROTTLE;Brake;;\n0;0;0;1;;\n;;;;;\n1,5;\xE2\x88\x92"
        "0,25;5E-1;0;;\n",
        "time\tsteering\tthrottle\tbrake\n0\t0\t0\t1\n1.5\t-0.25\t0.5\t0\n",
        "Run 7: throttle and brake by time\nDate,2024\n\n" HEADER
        "\n0,0,0,1\n\n1.5,-.25,+0.5,0\n\n",
        "brake,note,time,throttle,steering\n1,\"a, \"\"b\"\"\nc\",0,0,0\n0,,1.5,0.5,-0.25\n",
        "\"Time [s]\", \"steering (-)\", throttle , braking\n0, 0, 0, "
        "1\n\"1,5\",\"-0,25\",\"0,5\",0\n",
        "time,car.x,car.steering,car.throttle,car.brake\n0,9,0,0,1\n1.5,9,-0.25,0.5,0\n",
        ",time,steering,throttle,brake\n0,0,0,0,1\n1,1.5,-0.25,0.5,0\n",
        "# time,steering,throttle,brake\n0,0,0,1\n1.5,-0.25,0.5,0\n",
        "# brake,throttle,steering,time\n1,0,0,0\n0,0.5,-0.25,1.5\n",
        HEADER "0,0,0,1\n# the second leg\n" HEADER "1.5,-0.25,0.5,0\n",
        "0 0 0 1\n  1.5\t-0.25   0.5 0 \n",
        HEADER "[s],-,-,-\n0,0,0,1\n1.5,-0.25,0.5,0\n",
        "0 0 0 1 0\n1.5 -0.25 0.5 0 0\n",
        "0,0 0,0 0,0 1,0\n1,5 -0,25 0,5 0,0\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_reads_as(forms[i], strlen(forms[i]), rows, COUNT_OF(rows));
    }
    char wide[256] = "\xFF\xFE";
    for (size_t i = 0; forms[0][i]; i++) {
        wide[2 + 2 * i] = forms[0][i];
    }
    assert_reads_as(wide, 2 + 2 * strlen(forms[0]), rows, COUNT_OF(rows));
}

TEST(a_wrong_or_ambiguous_log_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {HEADER "0,0,0,0\n2,0,0,0\n1,0,0,0\n", "log.csv:4: time runs backwards, from 2 to 1"},
        {HEADER "0,0,50,0\n",
         "log.csv:2: throttle is 50, but must be from 0 to 1; if it is in per cent"},
        {HEADER "0,0,0,1%\n", "per cent"},
        {"time,steering,throttle (%),brake\n0,0,1,0\n", "log.csv:1: throttle is in per cent"},
        {"time_ms,steering,throttle,brake\n0,0,1,0\n", "must be in seconds"},
        {"time,steering [deg],throttle,brake\n0,0,1,0\n", "is an angle"},
        {"time,steering,throtle,brake\n0,0,1,0\n", "lacks the column \"throttle\""},
        {"time,steering,throttle,brake,Brake\n0,0,1,0,0\n", "both stand for brake"},
        {"zeit,gas,lenkung,bremse\n0,0,1,0\n", "log.csv:1: "},
        {HEADER "0,0,0,5,0\n", "decimal commas need semicolons"},
        {"time;steering;throttle;brake\n0,5;0;0;0\n1.000;0;0;0\n",
         "log.csv:3: time is 1.000, while"},
        {HEADER "0,0,nan,0\n", "throttle is \"nan\""},
        {HEADER "0,0,0\n", "brake is empty"},
        {HEADER "0,-2,0,0\n", "from -1 to 1"},
        {HEADER "1700000000,0,0,0\n", "seconds from the start"},
        {HEADER "0,0,\"0,0\n", "never closed"},
        {"time,steering,throttle,brake,selector\n0,0,0,0,3\n", "must be P, R, N, D or 2"},
        {"time,steering,throttle,brake,locks\n0,0,0,0,7\n", "car.locks is 7"},
        {"0 0 0 0 0 0\n", "no header"},
        {HEADER "0,0,0,0\n#N/A,0,0,0\n", "log.csv:3: time is \"#N/A\""},
        {HEADER "s,-,%,%\n0,0,1,0\n", "log.csv:2: throttle is in per cent"},
        {HEADER, "no rows"},
        {"", "no header"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        DriverLog log;
        assert_bad_input(read_bytes(cases[i][0], strlen(cases[i][0]), &log), cases[i][1]);
        driver_log_release(&log);
    }
}

static size_t pick(Random *random, size_t count)
{
    return random_bits(random) % count;
}

enum { RANDOM_ROWS = 5 };

static void write_random_log(Random *random, double rows[RANDOM_ROWS][4], char *text, size_t size)
{
    static const char *const names[] = {"Time", "steering", "THROTTLE", "brake", "remark"};
    const char delimiter = ",;\t"[pick(random, 3)];
    const bool comma = delimiter != ',' && pick(random, 2);
    const char *quote = pick(random, 3) ? "" : "\"";
    const char *ending = pick(random, 2) ? "\n" : "\r\n\r\n";
    const size_t turn = pick(random, 5);
    text_format(text, size, "%s", pick(random, 2) ? "" : "A title\n");
    for (int row = -1; row < RANDOM_ROWS; row++) {
        for (size_t i = 0; i < 5; i++) {
            const size_t column = (2 * i + turn) % 5;
            char cell[32];
            text_format(cell, sizeof cell, "%s", names[column]);
            if (row >= 0 && column < 4) {
                rows[row][column] = random_between(random, 0, 1) + (column == 0 ? row : 0);
                text_format(cell, sizeof cell, "%.17e", rows[row][column]);
                cell[1] = comma ? ',' : '.';
            }
            text_append(text, size, "%.*s%s%s%s", i > 0, &delimiter, quote, cell, quote);
        }
        text_append(text, size, "%s", ending);
    }
}

TEST(any_dialect_reads_back_and_any_damage_is_survived)
{
    Random random = {3};
    for (int round = 0; round < (test_is_long() ? 5000 : 150); round++) {
        double rows[RANDOM_ROWS][4];
        char text[1024];
        write_random_log(&random, rows, text, sizeof text);
        const size_t length = strlen(text);
        assert_reads_as(text, length, (const double (*)[4])rows, RANDOM_ROWS);

        text[pick(&random, length)] = "\",;\n\xC2 -e9#\t"[pick(&random, 12)];
        DriverLog log;
        if (read_bytes(text, length - pick(&random, 2) * pick(&random, length), &log) !=
            STRAND_OK) {
            assert_contains(test_error.message, "log.csv");
            log.cells.count = 0;
        }
        for (size_t i = 0; i < log.cells.count; i++) {
            assert_between(log.cells.items[i], i % LOG_CONTROLS ? 0 : -1, 1);
        }
        driver_log_release(&log);
    }
}

TEST(controls_are_interpolated_and_held_and_other_inputs_switch_at_their_row)
{
    scratch_text("drive.csv", "time,steering,throttle,brake,selector,locks,wind.speed,driver\n"
                              "0.01,0.2,0,1,N,no,,Ann\n0.03,-0.2,1,0,2,TRUE,5,Ann\n"
                              "0.04,-0.2,1,0,,,,Ann\n");
    strand_scenario *scenario =
        scenario_of("return { vehicles = { { 'hmmwv', inputs = '.\\\\drive.csv' } } }", NULL);
    strand_world *world = strand_scenario_world(scenario);
    assert_true(scenario_notes(scenario, "not used: driver"));
    assert_near(strand_scenario_duration(scenario), 0.04, 0);
    run_for(world, 0.002);
    assert_near(get(world, "car.steering"), 0.2, 0);
    run_for(world, 0.02); /* The last step began at 0.02 s. */
    assert_near(get(world, "car.steering"), 0, 1e-12);
    assert_near(get(world, "car.throttle"), 0.5, 1e-12);
    assert_near(get(world, "car.selector"), STRAND_SELECTOR_NEUTRAL, 0);
    run_for(world, 0.008);
    assert_near(get(world, "car.locks"), 0, 0);
    run_for(world, 0.002);
    assert_near(get(world, "car.locks"), 1, 0);
    run_for(world, 0.05);
    assert_near(get(world, "car.selector"), STRAND_SELECTOR_SECOND, 0);
    assert_near(get(world, "wind.speed"), 5, 0);
    assert_near(get(world, "car.throttle"), 1, 0);
    set(world, "inputs.car", 0);
    set(world, "car.throttle", 0.25);
    run_for(world, 0.01);
    assert_near(get(world, "car.throttle"), 0.25, 0);
    strand_scenario_destroy(scenario);
}

RUN_TESTS(CASE(a_log_as_people_save_it_reads_like_a_clean_one),
          CASE(a_wrong_or_ambiguous_log_is_refused_with_its_line),
          CASE(any_dialect_reads_back_and_any_damage_is_survived),
          CASE(controls_are_interpolated_and_held_and_other_inputs_switch_at_their_row))
