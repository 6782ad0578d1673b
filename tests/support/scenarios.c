#include "support/scenarios.h"

#include "support/check.h"
#include "support/places.h"

#include <strand/world.h>

strand_status scenario_try(const char *text, const char *const *overrides,
                           strand_scenario **scenario)
{
    static const char *folder;
    folder = folder ? folder : scratch_path(".");
    strand_scenario_def def = {.size = sizeof def,
                               .file = "test.lua",
                               .text = text,
                               .folder = folder,
                               .overrides = overrides};
    while (overrides && overrides[def.override_count]) {
        def.override_count++;
    }
    return strand_scenario_load(&def, scenario, &test_error);
}

strand_scenario *scenario_of(const char *text, const char *const *overrides)
{
    strand_scenario *scenario = NULL;
    assert_ok(scenario_try(text, overrides, &scenario));
    return scenario;
}

bool scenario_notes(const strand_scenario *scenario, const char *part)
{
    const char *note = NULL;
    for (int32_t i = 0; (note = strand_scenario_note(scenario, i, NULL)); i++) {
        if (strstr(note, part)) {
            return true;
        }
    }
    return false;
}

void scenario_run_to_end(strand_scenario *scenario)
{
    const double patience = 3600; /* s */
    strand_world *world = strand_scenario_world(scenario);
    while (!strand_scenario_ended(scenario)) {
        assert_ok(strand_world_step(world, 1, &test_error));
        assert_that(strand_world_time(world) < patience);
    }
}
