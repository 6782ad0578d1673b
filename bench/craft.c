/* What boat, parasail and drone add to a step of the HMMWV on 5 cm sand.
 *
 * Each figure is the best of several rounds: other programs can only ever add time.
 */
#include "base/text.h"
#include "base/vec.h"
#include "support/bench.h"

enum { STEPS = 5000, ROUNDS = 5 };

#define SEA "sea={level=-2, swell=0.3}", "wind={speed=3}"
#define BOAT "boat={racetrack={center={0, -450}}, cuts=true}"
#define DRONE \
    "drones={{position={-10, 0, 8}, mission={kind='frame', target='boat', second='canopy'}}}"

static double step_seconds(const char *const *overrides)
{
    strand_scenario *scenario = bench_load("tests/data/reference/speed/sand_5cm.lua", overrides);
    strand_world *world = strand_scenario_world(scenario);
    BENCH_OK(strand_world_start(world, &bench_error));
    const double seconds = bench_steps(world, STEPS);
    strand_scenario_destroy(scenario);
    return seconds;
}

int main(void)
{
    /* The car's plane, which ends in a shore far to the south. */
    char shore[4096];
    text_format(shore, sizeof shore, "ground.heightmap.file=%s",
                bench_source_path("bench/shore.asc"));
    const char *const *const worlds[] = {
        NULL,
        (const char *const[]){shore, SEA, BOAT, "parasail={}", DRONE, NULL},
        (const char *const[]){shore, "sea={level=-2, swell=0.3}",
                              "wind={speed=3, shear=0.11, gusts=0.1}", BOAT,
                              "parasail={line_drag=1.2, line_stiffness=1e5}", DRONE, NULL},
    };
    double best[] = {INFINITY, INFINITY, INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < COUNT_OF(worlds); i++) {
            best[i] = lesser(best[i], step_seconds(worlds[i]));
        }
    }
    bench_heading("Boat, parasail and drone beside the HMMWV on 5 cm sand");
    bench_figure("the HMMWV alone", 1e6 * best[0], "µs a step");
    bench_figure("with all three", 1e6 * best[1], "µs a step");
    bench_at_most("they add", 100.0 * (best[1] / best[0] - 1.0), 60, "%");
    bench_at_most("with gusts, line drag and stretch", 100.0 * (best[2] / best[0] - 1.0), 60, "%");
    return bench_status();
}
