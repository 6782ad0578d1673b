#include "scenario/condition.h"

#include <string.h>

void condition_arm(Programme *programme, int index)
{
    if (index == NONE) {
        return;
    }
    programme->condition_states[index] = (ConditionState){.since = NONE, .measured = NAN};
    const Condition *conditions = programme->conditions.items;
    for (int part = conditions[index].first; part != NONE; part = conditions[part].next) {
        condition_arm(programme, part);
    }
}

static bool is_within(const Condition *condition, double value)
{
    return value >= condition->low && value <= condition->high;
}

static bool matches(const char *wanted, const char *text)
{
    return !wanted || strcmp(wanted, text) == 0;
}

void conditions_hear(Programme *programme, const strand_event *event)
{
    for (size_t i = 0; i < programme->listeners.count; i++) {
        const int index = programme->listeners.items[i];
        const Condition *condition = &programme->conditions.items[index];
        ConditionState *state = &programme->condition_states[index];
        if (state->since == NONE && matches(condition->type, event->type) &&
            matches(condition->name, event->name) && matches(condition->cause, event->cause) &&
            is_within(condition, event->value)) {
            *state = (ConditionState){strand_world_steps(programme->world), event->value};
        }
    }
}

static Vec3 locate(const strand_world *world, const Spot *spot)
{
    if (spot->x == NONE) {
        return vec_flat(spot->place);
    }
    return vec3(strand_channel_value(world, spot->x), strand_channel_value(world, spot->y), 0);
}

static bool has_passed(const Programme *programme, int64_t moment, int64_t steps)
{
    return moment != NONE && strand_world_steps(programme->world) - moment >= steps;
}

/* The scene that has fallen back, or NONE. */
static int find_fallback(const Programme *programme, int scene)
{
    for (int i = 0; i < programme->scene_count; i++) {
        if ((scene == NONE || scene == i) && programme->scene_states[i].fell_back) {
            return i;
        }
    }
    return NONE;
}

/* Every part is looked at, because each may be keeping time. */
static bool any_part_is(Programme *programme, const Condition *condition, bool wanted)
{
    bool found = false;
    const Condition *conditions = programme->conditions.items;
    for (int part = condition->first; part != NONE; part = conditions[part].next) {
        found |= condition_holds(programme, part) == wanted;
    }
    return found;
}

bool condition_holds(Programme *programme, int index)
{
    if (index == NONE) {
        return false;
    }
    const strand_world *world = programme->world;
    const Condition *condition = &programme->conditions.items[index];
    const SceneState *scenes = programme->scene_states;
    ConditionState *state = &programme->condition_states[index];
    switch (condition->kind) {
    case CONDITION_NEAR:
        state->measured =
            vec_distance(locate(world, &condition->here), locate(world, &condition->there));
        return is_within(condition, state->measured);
    case CONDITION_EVENT:
        return state->since != NONE;
    case CONDITION_AFTER:
        return has_passed(programme, condition->scene == NONE ? 0 : scenes[condition->scene].start,
                          condition->steps);
    case CONDITION_DURING:
        return scenes[condition->scene].phase == STRAND_SCENE_RUNNING;
    case CONDITION_ENDED:
        return has_passed(programme, scenes[condition->scene].end, condition->steps);
    case CONDITION_FELL_BACK:
        state->measured = find_fallback(programme, condition->scene);
        return state->measured != NONE;
    case CONDITION_HELD:
        if (!condition_holds(programme, condition->first)) {
            state->since = NONE;
        } else if (state->since == NONE) {
            state->since = strand_world_steps(world);
        }
        return has_passed(programme, state->since, condition->steps);
    case CONDITION_ALL:
        return !any_part_is(programme, condition, false);
    case CONDITION_ANY:
        return any_part_is(programme, condition, true);
    case CONDITION_NO:
        return any_part_is(programme, condition, false);
    case CONDITION_CONSTANT:
        return condition->constant;
    default:
        state->measured = strand_channel_value(world, condition->channel);
        return is_within(condition, state->measured);
    }
}
