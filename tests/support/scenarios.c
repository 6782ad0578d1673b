#include "support/scenarios.h"

#include "support/check.h"
#include "support/places.h"

#include <strand/channel.h>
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

void assert_same_channels(const strand_world *a, const strand_world *b)
{
    assert_int_equal(strand_channel_count(a), strand_channel_count(b));
    for (strand_channel channel = 0; channel < strand_channel_count(a); channel++) {
        const double values[] = {strand_channel_value(a, channel),
                                 strand_channel_value(b, channel)};
        if (memcmp(&values[0], &values[1], sizeof(double)) != 0) {
            check_failed(__FILE__, __LINE__, "%s is %.17g and %.17g",
                         strand_channel_describe(a, channel)->name, values[0], values[1]);
        }
    }
}
