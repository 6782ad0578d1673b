/* What can be known of scenes without running them. Prospects start out empty and grow until
 * nothing changes, so scenes that wait for each other in a ring never get any. */
#include "scenario/scene.h"

#include <string.h>

typedef struct Foresight {
    const Programme *programme;
    const Prospect *prospects;
    bool surely;
} Foresight;

static bool is_in_range(const Programme *programme, const Condition *condition)
{
    const strand_channel_info *info = strand_channel_describe(programme->world, condition->channel);
    return !info->input || (condition->low <= info->max && condition->high >= info->min);
}

/* Whether two of its parts ask one channel for values that exclude each other. */
static bool contradicts_itself(const Condition *conditions, const Condition *all)
{
    for (int a = all->first; a != NONE; a = conditions[a].next) {
        for (int b = all->first; b != NONE && conditions[a].channel != NONE;
             b = conditions[b].next) {
            if (conditions[a].channel == conditions[b].channel &&
                conditions[a].low > conditions[b].high) {
                return true;
            }
        }
    }
    return false;
}

static bool comes_true(const Foresight *foresight, int index);

static bool any_part_does(const Foresight *foresight, const Condition *condition, bool come_true)
{
    const Condition *conditions = foresight->programme->conditions.items;
    for (int part = condition->first; part != NONE; part = conditions[part].next) {
        if (comes_true(foresight, part) == come_true) {
            return true;
        }
    }
    return false;
}

static bool comes_true(const Foresight *foresight, int index)
{
    if (index == NONE) {
        return false;
    }
    const Condition *conditions = foresight->programme->conditions.items;
    const Condition *condition = &conditions[index];
    const Prospect *prospects = foresight->prospects;
    switch (condition->kind) {
    case CONDITION_AFTER:
    case CONDITION_DURING:
        return condition->scene == NONE || prospects[condition->scene].begins;
    case CONDITION_ENDED:
        return prospects[condition->scene].ends;
    case CONDITION_HELD:
    case CONDITION_ANY:
        return any_part_does(foresight, condition, true);
    case CONDITION_ALL:
        return !any_part_does(foresight, condition, false) &&
               !contradicts_itself(conditions, condition);
    case CONDITION_NO:
        return conditions[condition->first].kind == CONDITION_CONSTANT
                   ? !conditions[condition->first].constant
                   : !foresight->surely;
    case CONDITION_CONSTANT:
        return condition->constant;
    default:
        return !foresight->surely &&
               (condition->channel == NONE || is_in_range(foresight->programme, condition));
    }
}

/* Whether it gets through the actions. Notes a `finish` on the way. */
static bool gets_through(const Foresight *foresight, ActionRange range, bool *finishes)
{
    for (int i = range.first; i < range.first + range.count; i++) {
        const Action *action = &foresight->programme->actions.items[i];
        *finishes |= action->kind == ACTION_FINISH;
        if (action->kind == ACTION_WAIT && action->steps == NONE &&
            !comes_true(foresight, action->condition)) {
            return false;
        }
    }
    return true;
}

static Prospect foresee(const Foresight *foresight, const Scene *scene)
{
    Prospect prospect = {.begins = scene->when == NONE || comes_true(foresight, scene->when) ||
                                   comes_true(foresight, scene->fallback)};
    if (prospect.begins) {
        const bool through = gets_through(foresight, scene->actions, &prospect.finishes);
        prospect.ends = scene->timeout != NONE ||
                        (scene->ends == NONE ? through : comes_true(foresight, scene->ends));
    }
    if (prospect.ends) {
        gets_through(foresight, scene->finally, &prospect.finishes);
    }
    return prospect;
}

void scenes_foresee(const Programme *programme, bool surely, Prospect *prospects)
{
    const Foresight foresight = {programme, prospects, surely};
    memset(prospects, 0, (size_t)programme->scene_count * sizeof *prospects);
    for (bool grown = true; grown;) {
        grown = false;
        for (int i = 0; i < programme->scene_count; i++) {
            const Prospect prospect = foresee(&foresight, &programme->scenes[i]);
            grown |= prospect.begins != prospects[i].begins || prospect.ends != prospects[i].ends;
            prospects[i] = prospect;
        }
    }
}

bool scenes_can_finish(const Programme *programme)
{
    for (size_t i = 0; i < programme->actions.count; i++) {
        if (programme->actions.items[i].kind == ACTION_FINISH) {
            return true;
        }
    }
    return false;
}
