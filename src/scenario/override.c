#include "scenario/override.h"

#include "base/number.h"
#include "base/text.h"
#include "scenario/limits.h"
#include "scenario/script.h"

#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

/* Marks all of a table as overridden. */
static void set_origin(Value *value, const Source *source)
{
    value->origin = (Origin){source, 0};
    for (Value *item = value->items; item; item = item->next) {
        set_origin(item, source);
    }
    for (Value *field = value->fields; field; field = field->next) {
        set_origin(field, source);
    }
}

static Status read_table(Loader *loader, Override *override, const char *text, Error *error)
{
    char code[MOST_TEXT_BYTES + 16];
    text_format(code, sizeof code, text[0] == '{' ? "return %s" : "return {%s}", text);
    TRY(script_run(loader, &override->source, code, &override->value, error));
    set_origin(override->value, &override->source);
    return STRAND_OK;
}

static Status read_value(Loader *loader, Override *override, char *text, Error *error)
{
    const size_t length = strlen(text);
    const bool numbers = strchr(text, ',') && strspn(text, "0123456789+-.,e ") == length;
    if (text[0] == '{' || numbers) {
        TRY(read_table(loader, override, text, error));
        override->value->text = numbers ? text : NULL;
        return STRAND_OK;
    }
    if (strcmp(text, "nil") == 0) {
        return STRAND_OK;
    }
    Value *value = override->value = value_create(&loader->arena, VALUE_TEXT);
    if (!value) {
        return NO_MEMORY(error);
    }
    value->origin.source = &override->source;
    value->text = text;
    if (length >= 2 && (text[0] == '"' || text[0] == '\'') && text[length - 1] == text[0]) {
        text[length - 1] = '\0';
        value->text++;
    } else if (text_same(text, "true") || text_same(text, "false")) {
        value->type = VALUE_FLAG;
        value->number = text_same(text, "true");
    } else if (number_parse(text, &value->number)) {
        value->type = VALUE_NUMBER;
    }
    return STRAND_OK;
}

static Status read_override(Loader *loader, const char *text, Override *override, Error *error)
{
    char name[128];
    text_format(name, sizeof name, "--set %s", text);
    char *key = arena_text(&loader->arena, text);
    override->source.name = arena_text(&loader->arena, name);
    if (!key || !override->source.name) {
        return NO_MEMORY(error);
    }
    char *equals = strchr(key, '=');
    if (!equals || equals == key || !equals[1]) {
        return BAD_INPUT(error, "%s: must be KEY=VALUE, such as ground.grid=0.1", name);
    }
    if (strlen(key) > MOST_TEXT_BYTES) {
        return BAD_INPUT(error, "%s: may have at most %d bytes", name, MOST_TEXT_BYTES);
    }
    *equals = '\0';
    override->key = key;
    return read_value(loader, override, equals + 1, error);
}

Status overrides_read(Loader *loader, const char *const *texts, int count, Error *error)
{
    if (count < 0 || count > MOST_THINGS || (count > 0 && !texts)) {
        return BAD_INPUT(error, "scenario.overrides: must be a list of `override_count` texts");
    }
    loader->overrides = arena_take(&loader->arena, (size_t)count, sizeof *loader->overrides);
    if (!loader->overrides) {
        return NO_MEMORY(error);
    }
    for (int i = 0; i < count; i++) {
        TRY(read_override(loader, texts[i] ? texts[i] : "", &loader->overrides[i], error));
    }
    loader->override_count = count;
    return STRAND_OK;
}

/* The position that a step of a path means, or 0 for a key. An item of a list also goes by its
 * `name`, and one of a vector by its axis. */
static int position_of(const Value *table, const char *step)
{
    if (strspn(step, DIGITS) == strlen(step)) {
        return strlen(step) < 9 && step[0] != '0' ? (int)strtol(step, NULL, 10) : -1;
    }
    for (const Value *item = table->items; item; item = item->next) {
        const Value *name = value_field(item, "name");
        if (name && name->text && strcmp(name->text, step) == 0) {
            return item->position;
        }
    }
    const bool axis = !step[1] && step[0] >= 'x' && step[0] <= 'z';
    return axis && table->items && !table->fields ? step[0] - 'x' + 1 : 0;
}

/* `target` keeps its place in the tree. */
static void take_content(Value *target, const Value *content)
{
    Value taken = *content;
    taken.key = target->key;
    taken.position = target->position;
    taken.parent = target->parent;
    taken.next = target->next;
    *target = taken;
    for (Value *item = target->items; item; item = item->next) {
        item->parent = target;
    }
    for (Value *field = target->fields; field; field = field->next) {
        field->parent = target;
    }
}

/* `soil = "dune"` becomes `soil = {"dune"}`, which means the same and can take keys. */
static Status open_up(Loader *loader, const Override *override, Value *value, Error *error)
{
    if (value->type == VALUE_TABLE) {
        return STRAND_OK;
    }
    Value *item = value_create(&loader->arena, value->type);
    if (!item) {
        return NO_MEMORY(error);
    }
    take_content(item, value);
    take_content(value, &(Value){.type = VALUE_TABLE, .origin.source = &override->source});
    value_append(value, item);
    return STRAND_OK;
}

/* Finds the entry, or adds it as an empty table. */
static Status enter(Loader *loader, const Override *override, const char *step, Value **at,
                    Error *error)
{
    Value *table = *at;
    const int position = position_of(table, step);
    if (position < 0 || position > table->item_count + 1) {
        return BAD_INPUT(error, "%s: \"%s\" is no entry of a list that has %d; they count from 1",
                         override->source.name, step, table->item_count);
    }
    *at = position ? value_item(table, position) : value_field(table, step);
    if (*at) {
        return STRAND_OK;
    }
    *at = value_create(&loader->arena, VALUE_TABLE);
    if (!*at) {
        return NO_MEMORY(error);
    }
    (*at)->origin.source = &override->source;
    if (position) {
        value_append(table, *at);
    } else {
        value_put(table, step, *at);
    }
    return STRAND_OK;
}

static Status apply(Loader *loader, const Override *override, Value *at, Error *error)
{
    char *step = arena_text(&loader->arena, override->key);
    if (!step) {
        return NO_MEMORY(error);
    }
    for (int depth = 0; step; depth++) {
        char *dot = strchr(step, '.');
        if (dot) {
            *dot = '\0';
        }
        if (!*step || depth == MOST_NESTING) {
            return BAD_INPUT(error, "%s: the key must be a path, such as vehicles.1.heading_deg",
                             override->source.name);
        }
        TRY(open_up(loader, override, at, error));
        TRY(enter(loader, override, step, &at, error));
        step = dot ? dot + 1 : NULL;
    }
    if (override->value) {
        take_content(at, override->value);
    } else if (at->origin.source == &override->source) {
        return BAD_INPUT(error, "%s: the scenario has no such key to remove",
                         override->source.name);
    } else if (at->key) {
        value_put(at->parent, at->key, NULL);
    } else {
        take_content(at, &(Value){.type = VALUE_FLAG, .origin.source = &override->source});
    }
    return STRAND_OK;
}

Status overrides_apply(Loader *loader, Value *root, Error *error)
{
    for (int i = 0; i < loader->override_count; i++) {
        if (!loader->overrides[i].is_parameter) {
            TRY(apply(loader, &loader->overrides[i], root, error));
        }
    }
    return STRAND_OK;
}
