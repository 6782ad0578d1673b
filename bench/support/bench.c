#include "support/bench.h"

#include "base/system.h"
#include "base/vec.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

_Thread_local strand_error bench_error;
static bool missed;

void bench_fail(const char *what, const char *why)
{
    (void)fprintf(stderr, "%s: %s\n", what, why);
    exit(2);
}

double bench_seconds(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double bench_wall_seconds(void)
{
    return system_seconds();
}

double bench_peak_memory(void)
{
    struct rusage usage = {0};
    (void)getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss * 1024.0 / 1e6;
}

const char *bench_source_path(const char *relative)
{
    static _Thread_local char path[PATH_SIZE];
    (void)snprintf(path, sizeof path, "%s/%s", SOURCE_FOLDER, relative);
    return path;
}

const char *bench_build_path(const char *relative)
{
    static _Thread_local char path[PATH_SIZE];
    (void)snprintf(path, sizeof path, "%s/%s", BUILD_FOLDER, relative);
    return path;
}

strand_scenario *bench_load(const char *relative, const char *const *overrides)
{
    strand_scenario_def def = {
        .size = sizeof def, .file = bench_source_path(relative), .overrides = overrides};
    while (overrides && overrides[def.override_count]) {
        def.override_count++;
    }
    strand_scenario *scenario = NULL;
    BENCH_OK(strand_scenario_load(&def, &scenario, &bench_error));
    return scenario;
}

double bench_steps(strand_world *world, int64_t count)
{
    const double start = bench_seconds();
    BENCH_OK(strand_world_step(world, count, &bench_error));
    return (bench_seconds() - start) / (double)count;
}

double bench_lap(BenchLaps *laps, size_t lap, strand_world *world)
{
    const double seconds = bench_steps(world, laps->steps);
    if (lap < laps->seconds.count) {
        laps->seconds.items[lap] = lesser(laps->seconds.items[lap], seconds);
    } else if (!ARRAY_PUSH(laps->seconds, seconds)) {
        bench_fail("the list of laps", "out of memory");
    }
    return seconds;
}

void bench_round(BenchLaps *laps, const char *relative, const char *const *overrides, int64_t steps)
{
    strand_scenario *scenario = bench_load(relative, overrides);
    strand_world *world = strand_scenario_world(scenario);
    BENCH_OK(strand_world_start(world, &bench_error));
    for (int64_t lap = 0; lap < steps / laps->steps; lap++) {
        bench_lap(laps, (size_t)lap, world);
    }
    strand_scenario_destroy(scenario);
}

double bench_finish(BenchLaps *laps)
{
    double mean = 0.0;
    for (size_t i = 0; i < laps->seconds.count; i++) {
        mean += laps->seconds.items[i] / (double)laps->seconds.count;
    }
    free(laps->seconds.items);
    *laps = (BenchLaps){0};
    return mean;
}

void bench_heading(const char *text)
{
    (void)printf("\n%s\n", text);
    (void)fflush(stdout);
}

void bench_figure(const char *name, double value, const char *unit)
{
    (void)printf("  %-48s %9.2f %s\n", name, value, unit);
    (void)fflush(stdout);
}

static void judge(const char *name, double value, const char *unit, const char *relation,
                  double goal, bool met)
{
    (void)printf("  %-48s %9.2f %s  (%s %g%s)\n", name, value, unit, relation, goal,
                 met ? "" : ": MISSED");
    (void)fflush(stdout);
    missed |= !met;
}

void bench_at_least(const char *name, double value, double goal, const char *unit)
{
    judge(name, value, unit, "at least", goal, value >= goal);
}

void bench_at_most(const char *name, double value, double goal, const char *unit)
{
    judge(name, value, unit, "at most", goal, value <= goal);
}

int bench_status(void)
{
    return missed;
}
