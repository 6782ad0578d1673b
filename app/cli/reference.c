/* strand reference: the manual's tables, from the tables that the program runs on. */
#include "base/array.h"
#include "base/text.h"
#include "cli/commands.h"

#include <stdlib.h>
#include <strand/event.h>
#include <strand/scenario.h>
#include <string.h>

static const char GENERATED[] = "`make reference` writes this page from the program's own tables.";

/* One of everything that has channels. */
static const char EVERYTHING[] = "return {"
                                 "  sea = {level = 20}, ground = {soil = 'dune'},"
                                 "  vehicles = {{name = 'car', preset = 'hmmwv',"
                                 "               autopilot = {waypoints = {{50, 0}}}}},"
                                 "  figures = {{name = 'figure'}}, boat = {position = {0, 200}},"
                                 "  parasail = {}, drones = {{position = {0, -20, 5}}},"
                                 "  sensors = {'imu', 'odometry', {'range', columns = 1, rows = 1},"
                                 "             {'height_scan', columns = 1, rows = 1}},"
                                 "}";

static void print_cell(const char *text)
{
    (void)printf(" ");
    for (const char *at = text; *at; at++) {
        (void)printf(strchr("|*<", *at) ? "\\%c" : "%c", *at);
    }
    (void)printf(" |");
}

static void print_default(const strand_setting *setting, const void *field)
{
    const double *numbers = field;
    (void)printf(" ");
    switch (setting->type) {
    case STRAND_SETTING_NUMBER:
        if (*numbers >= setting->min && *numbers <= setting->max) {
            (void)printf("%.10g", *numbers);
        }
        break;
    case STRAND_SETTING_INTEGER:
        (void)printf("%d", (int)*(const int32_t *)field);
        break;
    case STRAND_SETTING_FLAG:
        (void)printf("%s", *(const bool *)field ? "true" : "false");
        break;
    case STRAND_SETTING_VECTOR:
        /* The lowest height of all stands for the ground's. */
        (void)printf(numbers[2] < 0 && numbers[2] <= setting->min ? "{%g, %g}" : "{%g, %g, %g}",
                     numbers[0], numbers[1], numbers[2]);
        break;
    case STRAND_SETTING_CHOICE:
        (void)printf("%s", setting->labels[*(const int32_t *)field]);
        break;
    case STRAND_SETTING_TEXT:
    case STRAND_SETTING_PATH:
        (void)printf("%s", *(const char *const *)field ? *(const char *const *)field : "");
        break;
    case STRAND_SETTING_GROUP:
        break;
    }
    (void)printf(" |");
}

static void print_values(const strand_setting *setting)
{
    static const char *const names[] = {[STRAND_SETTING_NUMBER] = "",
                                        [STRAND_SETTING_INTEGER] = "whole, ",
                                        [STRAND_SETTING_FLAG] = "true or false",
                                        [STRAND_SETTING_TEXT] = "text",
                                        [STRAND_SETTING_PATH] = "path",
                                        [STRAND_SETTING_VECTOR] = "vector, ",
                                        [STRAND_SETTING_CHOICE] = "",
                                        [STRAND_SETTING_GROUP] = "table"};
    char text[512];
    text_format(text, sizeof text, "%s", names[setting->type]);
    if (setting->labels) {
        labels_join(setting->labels, text, sizeof text);
    } else if (setting->min < setting->max) {
        text_append(text, sizeof text, "%.10g to %.10g%s%s", setting->min, setting->max,
                    *setting->unit ? " " : "", setting->unit);
    }
    print_cell(text);
}

typedef struct Printed {
    const strand_schema *schema;
    char key[128];
} Printed;

typedef ARRAY(Printed) PrintedList;

static void print_schema(const char *key, const strand_schema *schema, PrintedList *printed)
{
    (void)printf(*key ? "\n## `%s`\n\n" : "\n## The scenario's own table\n\n", key);
    for (size_t i = 0; i < printed->count; i++) {
        if (printed->items[i].schema == schema) {
            (void)printf("As `%s`.\n", printed->items[i].key);
            return;
        }
    }
    Printed entry = {.schema = schema};
    text_format(entry.key, sizeof entry.key, "%s", key);
    (void)ARRAY_PUSH(*printed, entry); /* Without it a table is only printed twice. */
    (void)printf("| Key | Values | Default | Meaning |\n| --- | --- | --- | --- |\n");
    for (size_t i = 0; i < schema->setting_count; i++) {
        const strand_setting *setting = &schema->settings[i];
        (void)printf("| `%s` |", setting->name);
        print_values(setting);
        print_default(setting, (const char *)schema->defaults + setting->offset);
        print_cell(setting->meaning);
        (void)printf("\n");
    }
    for (size_t i = 0; i < schema->setting_count; i++) {
        const strand_setting *setting = &schema->settings[i];
        char inner[sizeof entry.key];
        text_format(inner, sizeof inner, "%s.%s", key, setting->name);
        if (setting->type == STRAND_SETTING_GROUP) {
            print_schema(inner, setting->group(), printed);
        }
    }
}

static void print_keys(void)
{
    (void)printf(
        "# Keys of a scenario\n\n%s\n[Scenarios](../scenarios.md) has the keys that hold "
        "no settings: `duration`, `time_of_day`, `inputs`, `scenes`, `expect` and `host_events`.\n",
        GENERATED);
    PrintedList printed = {0};
    const strand_schema *schema = NULL;
    const char *key = NULL;
    for (int32_t i = 0; (key = strand_scenario_key(i, &schema)); i++) {
        print_schema(key, schema, &printed);
    }
    free(printed.items);
}

/* As "car.wheel1.slip", for which "car.wheel0.slip" stands. */
static bool is_later_of_a_series(const char *name)
{
    const char *digit = strpbrk(name, "123456789");
    return digit && digit[strspn(digit, "0123456789")] == '.';
}

static Status print_channels(Error *error)
{
    const strand_scenario_def def = {.size = sizeof def, .text = EVERYTHING};
    strand_scenario *scenario = NULL;
    TRY(strand_scenario_load(&def, &scenario, error));
    const strand_world *world = strand_scenario_world(scenario);
    (void)printf("# Channels\n\n%s\nThe first wheel and the first rotor stand for all. `strand "
                 "channels FILE` lists those of one scenario.\n\n"
                 "| Channel | Unit | Input | Values | Meaning |\n| --- | --- | --- | --- | --- |\n",
                 GENERATED);
    for (strand_channel channel = 0; channel < strand_channel_count(world); channel++) {
        const strand_channel_info *info = strand_channel_describe(world, channel);
        char values[512];
        describe_channel_values(info, values, sizeof values);
        if (!is_later_of_a_series(info->name)) {
            (void)printf("| `%s` | %s | %s |", info->name, info->unit, info->input ? "yes" : "");
            print_cell(values);
            print_cell(info->meaning);
            (void)printf("\n");
        }
    }
    strand_scenario_destroy(scenario);
    return STRAND_OK;
}

static void print_events(void)
{
    (void)printf("# Events\n\n%s\n\n| Type | Name | Cause | Value | Meaning |\n"
                 "| --- | --- | --- | --- | --- |\n",
                 GENERATED);
    const strand_event_type *event = NULL;
    for (int32_t i = 0; (event = strand_event_type_list(i)); i++) {
        (void)printf("| `%s` | %s | %s | %s | %s |\n", event->type, event->name, event->cause,
                     event->value, event->meaning);
    }
}

static void print_command(const Command *command)
{
    (void)printf("\n## `strand %s%s%s`\n\n%s\n", command->name, command->operand ? " " : "",
                 command->operand ? command->operand : "", command->summary);
    if (!command->options) {
        return;
    }
    (void)printf("\n| Option | Does |\n| --- | --- |\n");
    for (const Option *const *list = command->options; *list; list++) {
        for (const Option *option = *list; option->name; option++) {
            (void)printf("| `--%s%s%s` |", option->name, option->value ? " " : "",
                         option->value ? option->value : "");
            print_cell(option->help);
            (void)printf("\n");
        }
    }
}

static Status reference(const Arguments *arguments, Error *error)
{
    if (strcmp(arguments->operand, "channels") == 0) {
        return print_channels(error);
    }
    if (strcmp(arguments->operand, "keys") == 0) {
        print_keys();
        return STRAND_OK;
    }
    if (strcmp(arguments->operand, "events") == 0) {
        print_events();
        return STRAND_OK;
    }
    if (strcmp(arguments->operand, "options") != 0) {
        return BAD_INPUT(error,
                         "strand reference: the topic is \"%s\", but must be keys, channels, "
                         "events or options",
                         arguments->operand);
    }
    (void)printf("# Commands and options\n\n%s\nDefaults stand in brackets.\n", GENERATED);
    for (const Command *const *command = commands; *command; command++) {
        print_command(*command);
    }
    return STRAND_OK;
}

const Command reference_command = {
    .name = "reference",
    .operand = "TOPIC",
    .summary = "Print all keys, channels, events or options as Markdown.",
    .run = reference,
};
