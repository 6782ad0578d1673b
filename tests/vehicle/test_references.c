/* Chrono::Vehicle's own traces, within the tolerances of tests/data/reference/README.md. */
#include "base/file.h"
#include "base/text.h"
#include "support/places.h"
#include "support/seaside.h"

#include <strand/scenario.h>

enum { TIME, X, Y, Z, SPEED, YAW_RATE, ROLL, PITCH, ENGINE, COLUMN_COUNT };
static const char *const columns[] = {"time",     "car.x",     "car.y",
                                      "car.z",    "car.speed", "car.yaw_rate",
                                      "car.roll", "car.pitch", "car.engine_rpm"};

static const double SETTLED = 1.0; /* s: the drop onto the ground before it is not compared */

typedef struct Comparison {
    double squares[COLUMN_COUNT];
    double peaks[COLUMN_COUNT];
    double farthest, path_length;
    Vec3 last_place;
    int rows;
} Comparison;

static void compare_row(const strand_world *world, const double *row, Comparison *sums)
{
    for (int i = 0; i < COLUMN_COUNT; i++) {
        sums->squares[i] += square(get(world, columns[i]) - row[i]);
        sums->peaks[i] = greater(sums->peaks[i], fabs(row[i]));
    }
    const Vec3 place = vec3(row[X], row[Y], 0.0);
    const Vec3 ours = vec3(get(world, "car.x"), get(world, "car.y"), 0.0);
    sums->farthest = greater(sums->farthest, vec_distance(ours, place));
    sums->path_length += sums->rows++ ? vec_distance(place, sums->last_place) : 0.0;
    sums->last_place = place;
}

/* Returns the next line. */
static char *read_row(char *line, double *row)
{
    for (int i = 0; i < COLUMN_COUNT; i++) {
        row[i] = strtod(line, &line);
        assert_that(*line++ == ',');
    }
    line += strcspn(line, "\n");
    return *line ? line + 1 : line;
}

static Comparison run_case(const char *name)
{
    char path[256];
    text_format(path, sizeof path, "tests/data/reference/%s.chrono.csv", name);
    Bytes trace;
    assert_ok(file_read_text(source_path(path), 1 << 20, &trace, &test_error));
    char header[256] = "";
    for (int i = 0; i < COLUMN_COUNT; i++) {
        text_append(header, sizeof header, "%s,", columns[i]);
    }
    assert_that(strncmp(trace.data, header, strlen(header)) == 0);

    text_format(path, sizeof path, "tests/data/reference/%s.lua", name);
    DEFAULTS(scenario, def);
    def.file = source_path(path);
    strand_scenario *scenario = NULL;
    assert_ok(strand_scenario_load(&def, &scenario, &test_error));
    strand_world *world = strand_scenario_world(scenario);

    Comparison sums = {0};
    for (char *line = trace.data + strcspn(trace.data, "\n") + 1; *line;) {
        double row[COLUMN_COUNT];
        line = read_row(line, row);
        run_for(world, row[TIME] - strand_world_time(world));
        if (row[TIME] > SETTLED - 1e-6) {
            compare_row(world, row, &sums);
        }
    }
    assert_near(strand_world_time(world), strand_scenario_duration(scenario), 1e-9);
    strand_scenario_destroy(scenario);
    free(trace.data);
    return sums;
}

static double rms(const Comparison *sums, int column)
{
    return sqrt(sums->squares[column] / sums->rows);
}

static double percent_of_peak(const Comparison *sums, int column, double least_peak)
{
    return 100.0 * rms(sums, column) / greater(sums->peaks[column], least_peak);
}

static bool agrees(const char *name)
{
    const Comparison sums = run_case(name);
    const struct {
        const char *what;
        double found, tolerance;
    } figures[] = {
        {"position %", 100.0 * sums.farthest / sums.path_length, 4.0},
        {"speed %", percent_of_peak(&sums, SPEED, 1.0), 4.0},
        {"yaw rate %", percent_of_peak(&sums, YAW_RATE, 0.2), 10.0},
        {"engine %", percent_of_peak(&sums, ENGINE, 1000.0), 8.0},
        {"height mm", 1000.0 * rms(&sums, Z), 12.0},
        {"roll deg", degrees(rms(&sums, ROLL)), 0.5},
        {"pitch deg", degrees(rms(&sums, PITCH)), 0.5},
    };
    bool all = true;
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        if (!(figures[i].found <= figures[i].tolerance)) {
            print_error("%s: %s is %.2f, over %g\n", name, figures[i].what, figures[i].found,
                        figures[i].tolerance);
            all = false;
        }
    }
    return all;
}

/* The sanitizers see the same code in the first case of a list as in the others. */
static void assert_all_agree(const char *const *names, size_t count)
{
    int failures = 0;
    for (size_t i = 0; i < (test_is_sanitized() ? 1 : count); i++) {
        failures += !agrees(names[i]);
    }
    assert_int_equal(failures, 0);
}

TEST(the_hmmwv_agrees_with_chrono)
{
    static const char *const names[] = {"hmmwv/dune_slalom_coarse", "hmmwv/beach_circle",
                                        "hmmwv/dune_climb_5deg",    "hmmwv/dune_slalom_bulldozing",
                                        "hmmwv/dune_straight",      "hmmwv/firm_straight",
                                        "hmmwv/hard_brake",         "hmmwv/hard_slalom"};
    assert_all_agree(names, COUNT_OF(names));
}

TEST(the_other_vehicles_agree_with_chrono)
{
    static const char *const names[] = {"vehicles/uaz_bus", "vehicles/gator",    "vehicles/man_5t",
                                        "vehicles/man_7t",  "vehicles/microbus", "vehicles/polaris",
                                        "vehicles/sedan"};
    assert_all_agree(names, COUNT_OF(names));
}

RUN_TESTS(CASE(the_hmmwv_agrees_with_chrono), CASE(the_other_vehicles_agree_with_chrono))
