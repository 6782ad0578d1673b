/* What boat, parasail and drone add to a step of the HMMWV on 5 cm sand.
 *
 * Each lap is the best of several rounds: other programs can only ever add time.
 */
#include "base/text.h"
#include "base/vec.h"
#include "support/bench.h"

enum { STEPS = 5000, LAP = 20, ROUNDS = 9 };

#define SEA "sea={level=-2, swell=0.3}", "wind={speed=3}"
#define BOAT "boat={racetrack={center={0, -450}}, cuts=true}"
#define DRONE \
    "drones={{position={-10, 0, 8}, mission={kind='frame', target='boat', second='canopy'}}}"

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
    BenchLaps laps[] = {{.steps = LAP}, {.steps = LAP}, {.steps = LAP}};
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < COUNT_OF(worlds); i++) {
            bench_round(&laps[i], "tests/data/reference/speed/sand_5cm.lua", worlds[i], STEPS);
        }
    }
    const double best[] = {bench_finish(&laps[0]), bench_finish(&laps[1]), bench_finish(&laps[2])};
    bench_heading("Boat, parasail and drone beside the HMMWV on 5 cm sand");
    bench_figure("the HMMWV alone", 1e6 * best[0], "µs a step");
    bench_figure("with all three", 1e6 * best[1], "µs a step");
    bench_at_most("they add", 100.0 * (best[1] / best[0] - 1.0), 60, "%");
    bench_at_most("with gusts, line drag and stretch", 100.0 * (best[2] / best[0] - 1.0), 60, "%");
    return bench_status();
}
