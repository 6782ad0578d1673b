#include "island_run.h"

#include "support/places.h"

strand_scenario *island_load(const char *const *overrides)
{
    DEFAULTS(scenario, def);
    def.file = source_path("scenarios/island.lua");
    def.overrides = overrides;
    while (overrides[def.override_count]) {
        def.override_count++;
    }
    strand_scenario *scenario = NULL;
    assert_ok(strand_scenario_load(&def, &scenario, &test_error));
    return scenario;
}

strand_scene_info scene_of(strand_scenario *scenario, const char *name)
{
    int32_t index = 0;
    assert_ok(strand_scenario_find_scene(scenario, name, &index, &test_error));
    return *strand_scenario_scene(scenario, index);
}

void island_play(strand_scenario *scenario, double patience, Watcher *watch, void *context)
{
    strand_world *world = strand_scenario_world(scenario);
    while (!strand_scenario_ended(scenario)) {
        assert_between(strand_world_time(world), 0, patience);
        run_for(world, 0.02);
        watch(scenario, context);
    }
}

void assert_went_as_staged(strand_scenario *scenario)
{
    const strand_scene_info *scene = NULL;
    for (int i = 0; (scene = strand_scenario_scene(scenario, i)); i++) {
        if (scene->fell_back) {
            check_failed(__FILE__, __LINE__, "the scene %s needed a fallback", scene->name);
        }
    }
    assert_ok(strand_scenario_verdict(scenario, &test_error));
}
