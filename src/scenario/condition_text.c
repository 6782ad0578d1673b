#include "base/number.h"
#include "base/text.h"
#include "scenario/condition.h"

static void append_number(const char *before, double value, const char *unit, char *out,
                          size_t size)
{
    enum { DIGITS = 6 };
    /* A strict bound of 0 is kept as the number next to it. */
    const double shown = fpclassify(value) == FP_SUBNORMAL ? 0 : value;
    char text[NUMBER_SIZE];
    text_append(out, size, "%s%s%s%s", before, number_format_digits(shown, DIGITS, text),
                *unit ? " " : "", unit);
}

static void append_value(const char *before, const strand_channel_info *info, double value,
                         char *out, size_t size)
{
    const double index = round(value);
    if (info->labels && index >= 0 && index < labels_count(info->labels)) {
        text_append(out, size, "%s%s", before, info->labels[(int)index]);
    } else {
        append_number(before, value, info->unit, out, size);
    }
}

static void describe_comparison(const Programme *programme, const Condition *condition, char *out,
                                size_t size)
{
    const strand_channel_info *info = strand_channel_describe(programme->world, condition->channel);
    text_append(out, size, "%s %s", info->name, condition_word(condition->kind));
    append_value(" ", info, condition->kind == CONDITION_BELOW ? condition->high : condition->low,
                 out, size);
    if (condition->kind == CONDITION_BETWEEN) {
        append_value(" and ", info, condition->high, out, size);
    }
}

static void append_spot(const Spot *spot, char *out, size_t size)
{
    if (spot->name) {
        text_append(out, size, "%s", spot->name);
        return;
    }
    append_number("(", spot->place.x, "", out, size);
    append_number(", ", spot->place.y, "", out, size);
    text_append(out, size, ")");
}

static void describe_event(const Condition *condition, char *out, size_t size)
{
    text_append(out, size, "event %s", condition->type);
    if (condition->name) {
        text_append(out, size, " of %s", condition->name);
    }
    if (condition->cause) {
        text_append(out, size, " (%s)", condition->cause);
    }
    if (isfinite(condition->low)) {
        append_number(" above ", condition->low, "", out, size);
    }
    if (isfinite(condition->high)) {
        append_number(" below ", condition->high, "", out, size);
    }
}

static void describe_scene_time(const Programme *programme, const Condition *condition, char *out,
                                size_t size)
{
    if (condition->steps > 0 || condition->scene == NONE) {
        append_number("", programme_time(programme, condition->steps), "s after ", out, size);
    }
    if (condition->scene == NONE) {
        text_append(out, size, "the start");
    } else {
        text_append(out, size, "%s %s", programme->scenes[condition->scene].name,
                    condition->kind == CONDITION_ENDED ? "ended" : "began");
    }
}

static void describe_parts(const Programme *programme, const Condition *condition,
                           const char *between, char *out, size_t size)
{
    const Condition *conditions = programme->conditions.items;
    for (int part = condition->first; part != NONE; part = conditions[part].next) {
        const bool nested =
            conditions[part].kind == CONDITION_ALL || conditions[part].kind == CONDITION_ANY;
        text_append(out, size, "%s%s", part == condition->first ? "" : between, nested ? "(" : "");
        condition_describe(programme, part, out, size);
        text_append(out, size, "%s", nested ? ")" : "");
    }
}

void condition_describe(const Programme *programme, int index, char *out, size_t size)
{
    const Condition *condition = &programme->conditions.items[index];
    const char *scene =
        condition->scene == NONE ? "a scene" : programme->scenes[condition->scene].name;
    switch (condition->kind) {
    case CONDITION_NEAR:
        append_spot(&condition->here, out, size);
        append_number(" within ", condition->high, "m of ", out, size);
        append_spot(&condition->there, out, size);
        break;
    case CONDITION_EVENT:
        describe_event(condition, out, size);
        break;
    case CONDITION_AFTER:
    case CONDITION_ENDED:
        describe_scene_time(programme, condition, out, size);
        break;
    case CONDITION_DURING:
        text_append(out, size, "during %s", scene);
        break;
    case CONDITION_FELL_BACK:
        text_append(out, size, "%s fell back", scene);
        break;
    case CONDITION_HELD:
        describe_parts(programme, condition, "", out, size);
        append_number(" for ", programme_time(programme, condition->steps), "s", out, size);
        break;
    case CONDITION_ALL:
    case CONDITION_ANY:
    case CONDITION_NO:
        text_append(out, size, "%s", condition->kind == CONDITION_NO ? "not " : "");
        describe_parts(programme, condition, condition->kind == CONDITION_ALL ? " and " : " or ",
                       out, size);
        break;
    case CONDITION_CONSTANT:
        text_append(out, size, "%s", condition->constant ? "true" : "false");
        break;
    default:
        describe_comparison(programme, condition, out, size);
    }
}

double condition_findings(const Programme *programme, int index, char *out, size_t size)
{
    const Condition *conditions = programme->conditions.items;
    const Condition *condition = &conditions[index];
    double value = programme->condition_states[index].measured;
    if (condition->kind == CONDITION_FELL_BACK) {
        if (value >= 0) {
            text_append(out, size, ", it is %s", programme->scenes[(int)value].name);
        }
        return NAN;
    }
    if (condition->channel != NONE) {
        const strand_channel_info *info =
            strand_channel_describe(programme->world, condition->channel);
        text_append(out, size, ", %s", info->name);
        append_value(" is ", info, value, out, size);
    } else if (!isnan(value)) {
        const bool near = condition->kind == CONDITION_NEAR;
        append_number(near ? ", the distance is " : ", the event's value is ", value,
                      near ? "m" : "", out, size);
    }
    for (int part = condition->first; part != NONE; part = conditions[part].next) {
        const double found = condition_findings(programme, part, out, size);
        value = isnan(value) ? found : value;
    }
    return value;
}
