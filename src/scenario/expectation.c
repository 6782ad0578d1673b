#include "scenario/expectation.h"

#include "base/number.h"
#include "base/text.h"
#include "scenario/condition.h"
#include "scenario/limits.h"

enum { TEXT_SIZE = 256, TIME_DIGITS = 10 };

/* The first four are the demands, in their order. */
static const char *const keys[] = {"always", "never", "eventually", "at_end", "name",
                                   "during", "from",  "within",     NULL};

static Status read_demand(Loader *loader, Programme *programme, const Value *table,
                          Expectation *expectation, Error *error)
{
    const Value *condition = NULL;
    int count = 0;
    for (Demand demand = DEMAND_ALWAYS; demand <= DEMAND_AT_END; demand++) {
        if (value_field(table, keys[demand])) {
            condition = value_field(table, keys[demand]);
            expectation->demand = demand;
            count++;
        }
    }
    if (count != 1) {
        return REFUSE(table, error,
                      "must have one of `always`, `never`, `eventually` and `at_end`");
    }
    return condition_read(loader, programme, condition, &expectation->condition, error);
}

static Status read_window(const Programme *programme, const Value *table, Expectation *expectation,
                          Error *error)
{
    const Value *during = value_field(table, "during");
    const Value *from = value_field(table, "from");
    const Value *within = value_field(table, "within");
    expectation->scene = NONE;
    expectation->within = NONE;
    TRY(during ? programme_read_scene(programme, during, &expectation->scene, error) : STRAND_OK);
    TRY(from ? programme_read_time(programme, from, &expectation->from, error) : STRAND_OK);
    if (!within) {
        return STRAND_OK;
    }
    if (expectation->demand != DEMAND_EVENTUALLY) {
        return REFUSE(within, error, "only goes with `eventually`");
    }
    TRY(programme_read_time(programme, within, &expectation->within, error));
    if (expectation->within < expectation->from) {
        return REFUSE(within, error, "must not come before `from`");
    }
    return STRAND_OK;
}

static Status read_text(Loader *loader, const Programme *programme, const Value *name,
                        Expectation *expectation, Error *error)
{
    if (name) {
        return loader_keep_text(loader, name, TEXT_SIZE, &expectation->text, error);
    }
    char text[TEXT_SIZE];
    text_format(text, sizeof text, "%s ",
                expectation->demand == DEMAND_AT_END ? "at the end" : keys[expectation->demand]);
    condition_describe(programme, expectation->condition, text, sizeof text);
    if (expectation->scene != NONE) {
        text_append(text, sizeof text, ", during %s", programme->scenes[expectation->scene].name);
    }
    expectation->text = arena_text(&loader->kept->arena, text);
    return expectation->text ? STRAND_OK : NO_MEMORY(error);
}

Status expectations_read(Loader *loader, const Value *list, Programme *programme, Error *error)
{
    ValueList tables;
    TRY(value_list(&loader->arena, list, MOST_EXPECTATIONS, &tables, error));
    programme->expectations =
        arena_take(&loader->kept->arena, (size_t)tables.count, sizeof(Expectation));
    if (!programme->expectations) {
        return NO_MEMORY(error);
    }
    for (int i = 0; i < tables.count; i++) {
        const Value *table = tables.items[i];
        Expectation *expectation = &programme->expectations[programme->expectation_count++];
        TRY(value_check_keys(table, keys, NULL, 0, error));
        TRY(read_demand(loader, programme, table, expectation, error));
        TRY(read_window(programme, table, expectation, error));
        TRY(read_text(loader, programme, value_field(table, "name"), expectation, error));
        TRY(loader_keep_place(loader, table, &expectation->place, error));
    }
    return STRAND_OK;
}

/* What an expectation comes to when its time is over. */
static strand_outcome final_outcome(const Expectation *expectation, const ExpectationState *state)
{
    const bool met = expectation->demand == DEMAND_AT_END
                         ? state->holds
                         : expectation->demand != DEMAND_EVENTUALLY;
    return met && state->decided != NONE ? STRAND_OUTCOME_MET : STRAND_OUTCOME_BROKEN;
}

static strand_outcome look(Programme *programme, const Expectation *expectation,
                           ExpectationState *state, int64_t start)
{
    const int64_t now = strand_world_steps(programme->world);
    /* Events of the step that opens the window have been heard already, and count. */
    if (now - start < expectation->from) {
        condition_arm(programme, expectation->condition);
        return STRAND_OUTCOME_OPEN;
    }
    state->decided = now;
    state->holds = condition_holds(programme, expectation->condition);
    if (expectation->demand == DEMAND_EVENTUALLY && state->holds) {
        return STRAND_OUTCOME_MET;
    }
    const bool late = expectation->within != NONE && now - start >= expectation->within;
    return late || (expectation->demand == DEMAND_ALWAYS && !state->holds) ||
                   (expectation->demand == DEMAND_NEVER && state->holds)
               ? STRAND_OUTCOME_BROKEN
               : STRAND_OUTCOME_OPEN;
}

static strand_outcome watch(Programme *programme, const Expectation *expectation,
                            ExpectationState *state)
{
    if (expectation->scene == NONE) {
        return look(programme, expectation, state, 0);
    }
    const SceneState *scene = &programme->scene_states[expectation->scene];
    const bool just_ended =
        scene->end != NONE && scene->end == strand_world_steps(programme->world) - 1;
    if (scene->phase != STRAND_SCENE_RUNNING && !just_ended) {
        condition_arm(programme, expectation->condition);
        return STRAND_OUTCOME_OPEN;
    }
    const strand_outcome outcome = look(programme, expectation, state, scene->start);
    if (outcome != STRAND_OUTCOME_OPEN || !just_ended) {
        return outcome;
    }
    const strand_outcome last = final_outcome(expectation, state);
    return last == STRAND_OUTCOME_MET && scene->phase != STRAND_SCENE_OVER ? STRAND_OUTCOME_OPEN
                                                                           : last;
}

Status expectations_watch(Programme *programme, Error *error)
{
    for (int i = 0; i < programme->expectation_count; i++) {
        const Expectation *expectation = &programme->expectations[i];
        ExpectationState *state = &programme->expectation_states[i];
        if (state->outcome != STRAND_OUTCOME_OPEN) {
            continue;
        }
        state->outcome = watch(programme, expectation, state);
        if (state->outcome == STRAND_OUTCOME_BROKEN) {
            char name[STRAND_NAME_SIZE];
            char finding[2 * STRAND_NAME_SIZE];
            strand_expectation_info info;
            expectation_judge(programme, i, false, &info, finding, sizeof finding);
            text_format(name, sizeof name, "%s", info.text);
            TRY(strand_event_emit(programme->world, "expectation_broken", name, finding,
                                  isfinite(info.value) ? info.value : 0, false, error));
        }
    }
    return STRAND_OK;
}

void expectation_judge(const Programme *programme, int index, bool ended,
                       strand_expectation_info *info, char *finding, size_t size)
{
    const Expectation *expectation = &programme->expectations[index];
    const ExpectationState *state = &programme->expectation_states[index];
    *info = (strand_expectation_info){.text = expectation->text,
                                      .place = expectation->place,
                                      .finding = finding,
                                      .outcome = state->outcome,
                                      .time = NAN,
                                      .value = NAN};
    if (info->outcome == STRAND_OUTCOME_OPEN && ended) {
        info->outcome = final_outcome(expectation, state);
    }
    if (info->outcome != STRAND_OUTCOME_OPEN && state->decided == NONE) {
        text_format(finding, size, "its time never came");
        return;
    }
    if (info->outcome != STRAND_OUTCOME_OPEN) {
        char time[NUMBER_SIZE];
        info->time = programme_time(programme, state->decided);
        text_format(finding, size, "%s %s s",
                    expectation->demand == DEMAND_EVENTUALLY ? "not by" : "at",
                    number_format_digits(info->time, TIME_DIGITS, time));
        info->value = condition_findings(programme, expectation->condition, finding, size);
    }
    if (info->outcome != STRAND_OUTCOME_BROKEN) {
        finding[0] = '\0';
    }
}
