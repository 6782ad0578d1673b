#include "support/check.h"
#include "support/places.h"
#include "world/parts.h"

#include <strand/scenario.h>

TEST(the_hmmwvs_joints_stay_closed_within_a_tenth_of_a_millimetre)
{
    static const char *const workloads[] = {"tests/data/reference/speed/hard.lua",
                                            "tests/data/reference/speed/sand_5cm.lua"};
    for (size_t i = 0; i < COUNT_OF(workloads); i++) {
        strand_scenario_def def;
        strand_defaults(strand_scenario_schema(), &def, sizeof def);
        def.file = source_path(workloads[i]);
        strand_scenario *scenario = NULL;
        assert_ok(strand_scenario_load(&def, &scenario, &test_error));
        strand_world *world = strand_scenario_world(scenario);
        double widest = 0;
        while (!strand_scenario_ended(scenario)) {
            assert_ok(strand_world_step(world, 1, &test_error));
            widest = greater(widest, dynamics_largest_gap(world_site(world)->dynamics));
        }
        assert_between(widest, 1e-12, 1e-4);
        strand_scenario_destroy(scenario);
    }
}

RUN_TESTS(CASE(the_hmmwvs_joints_stay_closed_within_a_tenth_of_a_millimetre))
