#include "record/timeline.h"

#include "base/text.h"

#include <strand/event.h>
#include <strand/world.h>
#include <string.h>

static Status open_take(Timeline *timeline, strand_scenario *scenario, const char *name,
                        const char *cause, bool fell_back, Error *error)
{
    Take take = {
        .start = timeline->end, .end = timeline->end, .running = true, .fell_back = fell_back};
    if (strand_scenario_find_scene(scenario, name, &take.scene, NULL) != STRAND_OK) {
        return STRAND_OK; /* A scenario can emit events of any type and name. */
    }
    text_format(take.name, sizeof take.name, "%s", name);
    text_format(take.cause, sizeof take.cause, "%s", cause);
    return ARRAY_PUSH(timeline->takes, take) ? STRAND_OK : NO_MEMORY(error);
}

Status timeline_begin(Timeline *timeline, strand_scenario *scenario, Error *error)
{
    const strand_world *world = strand_scenario_world(scenario);
    timeline->start = timeline->end = strand_world_time(world);
    timeline->cursor = strand_event_cursor(world);
    const strand_scene_info *info = NULL;
    for (int32_t i = 0; (info = strand_scenario_scene(scenario, i)); i++) {
        if (info->phase == STRAND_SCENE_RUNNING) {
            TRY(open_take(timeline, scenario, info->name, "running at the beginning",
                          info->fell_back, error));
        }
    }
    return STRAND_OK;
}

static void close_take(Timeline *timeline, const strand_event *event)
{
    for (size_t i = timeline->takes.count; i-- > 0;) {
        Take *take = &timeline->takes.items[i];
        if (take->running && strcmp(take->name, event->name) == 0) {
            take->running = false;
            take->end = event->time;
            take->fell_back |= event->fallback;
            return;
        }
    }
}

Status timeline_follow(Timeline *timeline, strand_scenario *scenario, Error *error)
{
    const strand_world *world = strand_scenario_world(scenario);
    for (const strand_event *event; (event = strand_event_next(world, &timeline->cursor));) {
        timeline->end = event->time;
        if (strcmp(event->type, "scene_start") == 0) {
            TRY(open_take(timeline, scenario, event->name, event->cause, event->fallback, error));
        } else if (strcmp(event->type, "scene_end") == 0) {
            close_take(timeline, event);
        }
    }
    timeline->end = strand_world_time(world);
    for (size_t i = 0; i < timeline->takes.count; i++) {
        Take *take = &timeline->takes.items[i];
        take->end = take->running ? timeline->end : take->end;
    }
    return STRAND_OK;
}
