/* The island: the course and the programme against real time, memory, and single steps. */
#include "base/array.h"
#include "support/bench.h"

#include <stdlib.h>

typedef struct Mean {
    double sum, count;
} Mean;

static int by_value(const void *a, const void *b)
{
    const double first = *(const double *)a;
    const double second = *(const double *)b;
    return (first > second) - (first < second);
}

/* Steps in batches while all of a batch lies on one surface, and times those. */
static void course(void)
{
    enum { BATCH = 50 };
    const double began = bench_seconds();
    strand_scenario *scenario =
        bench_load("scenarios/island.lua", (const char *const[]){"programme=false", NULL});
    strand_world *world = strand_scenario_world(scenario);
    Mean by_surface[STRAND_SURFACE_SNOW + 1] = {0};
    while (!strand_scenario_ended(scenario)) {
        const double surface = strand_get(world, "car.wheel3.surface");
        const double seconds = bench_steps(world, BATCH);
        if (strand_get(world, "car.wheel0.surface") == surface) {
            by_surface[(int)surface].sum += seconds;
            by_surface[(int)surface].count++;
        }
    }
    const Mean jetty = by_surface[STRAND_SURFACE_PLANKS];
    const Mean sand = by_surface[STRAND_SURFACE_DRY_SAND];
    bench_at_least("The course, loading included, over real time",
                   strand_world_time(world) / (bench_seconds() - began), 10, "×");
    bench_at_most("Its memory", bench_peak_memory(), 300, "MB");
    bench_at_most("A step on the jetty over one on dry sand",
                  jetty.sum / jetty.count / (sand.sum / sand.count), 1.5, "×");
    strand_scenario_destroy(scenario);
}

static double mean_step_on_sand(void)
{
    strand_scenario *scenario = bench_load("tests/data/reference/speed/sand_5cm.lua", NULL);
    const double seconds = bench_steps(strand_scenario_world(scenario), 5000);
    strand_scenario_destroy(scenario);
    return seconds;
}

static void programme(void)
{
    ARRAY(double) steps = {0};
    const double began = bench_seconds();
    strand_scenario *scenario = bench_load("scenarios/island.lua", NULL);
    strand_world *world = strand_scenario_world(scenario);
    while (!strand_scenario_ended(scenario)) {
        if (!ARRAY_PUSH(steps, bench_steps(world, 1))) {
            bench_fail("the list of steps", "out of memory");
        }
    }
    bench_at_least("The programme, loading included, over real time",
                   strand_world_time(world) / (bench_seconds() - began), 12, "×");
    strand_scenario_destroy(scenario);
    if (steps.count > 0) {
        qsort(steps.items, steps.count, sizeof *steps.items, by_value);
        bench_at_most("Its 99.9th percentile step over the mean on 5 cm sand",
                      steps.items[steps.count - 1 - steps.count / 1000] / mean_step_on_sand(), 5,
                      "×");
    }
    free(steps.items);
}

int main(void)
{
    bench_heading("The island, without pictures");
    course();
    programme();
    return bench_status();
}
