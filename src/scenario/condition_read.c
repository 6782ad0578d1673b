#include "base/text.h"
#include "scenario/condition.h"
#include "scenario/limits.h"
#include "scenario/phrase.h"

static const Word words[] = {
    [CONDITION_ABOVE] = {"above", 2, 2, "above(channel, value)"},
    [CONDITION_BELOW] = {"below", 2, 2, "below(channel, value)"},
    [CONDITION_BETWEEN] = {"between", 3, 3, "between(channel, low, high)"},
    [CONDITION_IS] = {"is", 1, 2, "is(channel, value)"},
    [CONDITION_NEAR] = {"near", 3, 3, "near(thing, thing or place, metres)"},
    [CONDITION_EVENT] = {"event", 1, 4, "event(type, name, cause, {above = value})"},
    [CONDITION_AFTER] = {"after", 1, 2, "after(scene, seconds) or after(seconds)"},
    [CONDITION_DURING] = {"during", 1, 1, "during(scene)"},
    [CONDITION_ENDED] = {"ended", 1, 2, "ended(scene, seconds)"},
    [CONDITION_FELL_BACK] = {"fell_back", 0, 1, "fell_back(scene) or fell_back()"},
    [CONDITION_HELD] = {"held", 2, 2, "held(condition, seconds)"},
    [CONDITION_ALL] = {"all", 1, MOST_KEYS, "all(condition, ...)"},
    [CONDITION_ANY] = {"any", 1, MOST_KEYS, "any(condition, ...)"},
    [CONDITION_NO] = {"no", 1, 1, "no(condition)"},
    [CONDITION_CONSTANT] = {0},
};

const char *condition_word(int index)
{
    return words[index].name;
}

static Status read_comparison(const Loader *loader, const Phrase *phrase, Condition *condition,
                              Error *error)
{
    TRY(phrase_channel(loader, phrase->arguments[0], &condition->channel, error));
    double bounds[2] = {1, 1};
    for (int i = 1; i < phrase->count; i++) {
        TRY(phrase_channel_value(loader, condition->channel, phrase->arguments[i], &bounds[i - 1],
                                 error));
    }
    if (condition->kind == CONDITION_ABOVE) {
        condition->low = nextafter(bounds[0], INFINITY);
    } else if (condition->kind == CONDITION_BELOW) {
        condition->high = nextafter(bounds[0], -INFINITY);
    } else {
        condition->low = bounds[0];
        condition->high = bounds[condition->kind == CONDITION_BETWEEN];
    }
    if (condition->low > condition->high) {
        return REFUSE(phrase->whole, error, "the lower bound must come first");
    }
    return STRAND_OK;
}

static Status read_spot(Loader *loader, const Value *value, Spot *spot, Error *error)
{
    *spot = (Spot){.x = NONE, .y = NONE};
    if (value->type != VALUE_TEXT) {
        return value_vector(value, -INFINITY, INFINITY, "m", &spot->place, error);
    }
    TRY(loader_keep_text(loader, value, STRAND_NAME_SIZE, &spot->name, error));
    char name[2 * STRAND_NAME_SIZE];
    text_format(name, sizeof name, "%s.x", spot->name);
    TRY(value_blame(value, strand_channel_find(loader->world, name, &spot->x, error), error));
    text_format(name, sizeof name, "%s.y", spot->name);
    return value_blame(value, strand_channel_find(loader->world, name, &spot->y, error), error);
}

static Status read_event_bounds(const Value *table, Condition *condition, Error *error)
{
    TRY(value_check_keys(table, (const char *[]){"above", "below", NULL}, NULL, 0, error));
    for (const Value *field = table->fields; field; field = field->next) {
        const bool above = field == value_field(table, "above");
        double *bound = above ? &condition->low : &condition->high;
        TRY(value_number(field, -INFINITY, INFINITY, "", bound, error));
        *bound = nextafter(*bound, above ? INFINITY : -INFINITY);
    }
    return STRAND_OK;
}

static Status read_event(Loader *loader, const Phrase *phrase, Condition *condition, Error *error)
{
    const char **texts[] = {&condition->type, &condition->name, &condition->cause};
    const size_t sizes[] = {STRAND_NAME_SIZE, STRAND_NAME_SIZE, 2 * STRAND_NAME_SIZE};
    TRY(loader_keep_place(loader, phrase->whole, &condition->written_at, error));
    for (int i = 0; i < phrase->count; i++) {
        const Value *argument = phrase->arguments[i];
        const bool last = i > 0 && i == phrase->count - 1;
        if (i >= (int)COUNT_OF(texts) || (last && argument->type == VALUE_TABLE)) {
            return read_event_bounds(argument, condition, error);
        }
        TRY(loader_keep_text(loader, argument, sizes[i], texts[i], error));
    }
    return STRAND_OK;
}

static Status read_scene_time(const Programme *programme, const Phrase *phrase,
                              Condition *condition, Error *error)
{
    const Value *first = phrase->arguments[0];
    if (!first) {
        return STRAND_OK;
    }
    if (condition->kind == CONDITION_AFTER && phrase->count == 1 && first->type == VALUE_NUMBER) {
        return programme_read_time(programme, first, &condition->steps, error);
    }
    TRY(programme_read_scene(programme, first, &condition->scene, error));
    return phrase->count < 2
               ? STRAND_OK
               : programme_read_time(programme, phrase->arguments[1], &condition->steps, error);
}

static Status read_parts(Loader *loader, Programme *programme, const Phrase *phrase,
                         Condition *condition, Error *error)
{
    const int count = condition->kind == CONDITION_HELD ? 1 : phrase->count;
    const Value *part = phrase->arguments[0];
    for (int i = 0, last = NONE; i < count; i++, part = part->next) {
        int index = NONE;
        TRY(condition_read(loader, programme, part, &index, error));
        *(last == NONE ? &condition->first : &programme->conditions.items[last].next) = index;
        last = index;
    }
    return STRAND_OK;
}

static Status read_arguments(Loader *loader, Programme *programme, const Phrase *phrase,
                             Condition *condition, Error *error)
{
    switch (condition->kind) {
    case CONDITION_NEAR:
        TRY(read_spot(loader, phrase->arguments[0], &condition->here, error));
        TRY(read_spot(loader, phrase->arguments[1], &condition->there, error));
        return value_number(phrase->arguments[2], 0, INFINITY, "m", &condition->high, error);
    case CONDITION_EVENT:
        return read_event(loader, phrase, condition, error);
    case CONDITION_AFTER:
    case CONDITION_DURING:
    case CONDITION_ENDED:
    case CONDITION_FELL_BACK:
        return read_scene_time(programme, phrase, condition, error);
    case CONDITION_HELD:
        TRY(programme_read_time(programme, phrase->arguments[1], &condition->steps, error));
        return read_parts(loader, programme, phrase, condition, error);
    case CONDITION_ALL:
    case CONDITION_ANY:
    case CONDITION_NO:
        return read_parts(loader, programme, phrase, condition, error);
    default:
        return read_comparison(loader, phrase, condition, error);
    }
}

Status condition_read(Loader *loader, Programme *programme, const Value *value, int *index,
                      Error *error)
{
    *index = NONE;
    if (!value) {
        return STRAND_OK;
    }
    Condition condition = {.kind = CONDITION_CONSTANT,
                           .first = NONE,
                           .next = NONE,
                           .channel = NONE,
                           .low = -INFINITY,
                           .high = INFINITY,
                           .scene = NONE,
                           .constant = value->number != 0};
    if (value->type != VALUE_FLAG) {
        Phrase phrase;
        TRY(phrase_read(value, words, "a condition", &phrase, error));
        condition.kind = (ConditionKind)phrase.word;
        TRY(read_arguments(loader, programme, &phrase, &condition, error));
    }
    if (programme->conditions.count == MOST_THINGS) {
        return REFUSE(value, error, "a scenario may hold at most %d conditions", MOST_THINGS);
    }
    *index = (int)programme->conditions.count;
    if (!ARRAY_PUSH(programme->conditions, condition) ||
        (condition.kind == CONDITION_EVENT && !ARRAY_PUSH(programme->listeners, *index))) {
        return NO_MEMORY(error);
    }
    return STRAND_OK;
}
