#include "scenario/value.h"

#include "base/random.h"
#include "base/text.h"

#include <string.h>

Value *value_create(Arena *arena, ValueType type)
{
    Value *value = arena_take(arena, 1, sizeof *value);
    if (value) {
        value->type = type;
    }
    return value;
}

void value_append(Value *table, Value *item)
{
    *(table->last_item ? &table->last_item->next : &table->items) = item;
    table->last_item = item;
    item->parent = table;
    item->position = ++table->item_count;
    item->key = NULL;
    item->next = NULL;
}

void value_put(Value *table, const char *key, Value *field)
{
    Value **link = &table->fields;
    while (*link && strcmp((*link)->key, key) < 0) {
        link = &(*link)->next;
    }
    if (*link && strcmp((*link)->key, key) == 0) {
        *link = (*link)->next;
    }
    if (field) {
        field->key = key;
        field->parent = table;
        field->next = *link;
        *link = field;
    }
}

Value *value_field(const Value *table, const char *key)
{
    Value *field = table ? table->fields : NULL;
    while (field && strcmp(field->key, key) != 0) {
        field = field->next;
    }
    return field;
}

Value *value_item(const Value *table, int position)
{
    Value *item = table ? table->items : NULL;
    while (item && item->position != position) {
        item = item->next;
    }
    return item;
}

uint64_t value_hash(const Value *value, uint64_t hash)
{
    hash = hash_mix(hash + value->type + 1);
    if (value->type == VALUE_TEXT) {
        return hash_bytes(hash, value->text, strlen(value->text));
    }
    for (const Value *item = value->items; item; item = item->next) {
        hash = value_hash(item, hash);
    }
    for (const Value *field = value->fields; field; field = field->next) {
        hash = value_hash(field, hash_bytes(hash, field->key, strlen(field->key)));
    }
    return hash_bytes(hash, &value->number, sizeof value->number);
}

void value_place(const Value *value, char *out, size_t size)
{
    const char *key = NULL;
    const bool overridden = value->origin.source && !value->origin.source->text;
    if (value->key && value->parent && !overridden) {
        key = value->key;
        value = value->parent;
    }
    while (!value->origin.source && value->parent) {
        key = value->key;
        value = value->parent;
    }
    const Source *source = value->origin.source;
    text_format(out, size, "%s", source ? source->name : "scenario");
    if (source && source->text) {
        const char *keys[16] = {key};
        size_t count = key != NULL;
        for (const Value *field = value->fields; field && count + 1 < COUNT_OF(keys);
             field = field->next) {
            keys[count++] = field->key;
        }
        text_append(out, size, ":%d", source_line(value->origin, keys, key));
    }
}

static void append_path(const Value *value, char *out, size_t size)
{
    if (!value->parent) {
        return;
    }
    append_path(value->parent, out, size);
    const char *mark = value->parent->parent ? "." : ": ";
    if (value->key) {
        text_append(out, size, "%s%.64s", mark, value->key);
    } else {
        text_append(out, size, "%s%d", mark, value->position);
    }
}

void value_locate(const Value *value, Error *error)
{
    char place[sizeof error->message];
    value_place(value, place, sizeof place);
    append_path(value, place, sizeof place);
    error_locate(error, "%s", place);
}

Status value_blame(const Value *value, Status status, Error *error)
{
    if (status != STRAND_OK) {
        value_locate(value, error);
    }
    return status;
}

Status value_mismatch(const Value *value, const char *wanted, Error *error)
{
    char given[128] = "a table";
    if (value->type == VALUE_FLAG) {
        text_format(given, sizeof given, "%s", value->number != 0 ? "true" : "false");
    } else if (value->type == VALUE_NUMBER) {
        text_format(given, sizeof given, isnan(value->number) ? "NaN" : "%.10g", value->number);
    } else if (value->type == VALUE_TEXT) {
        text_format(given, sizeof given, "\"%s\"", value->text);
    }
    return REFUSE(value, error, "is %s, but must be %s", given, wanted);
}

Status value_flag(const Value *value, bool *flag, Error *error)
{
    *flag = value->number != 0;
    return value->type == VALUE_FLAG ? STRAND_OK : value_mismatch(value, "true or false", error);
}

Status value_text(const Value *value, const char **text, Error *error)
{
    *text = value->text ? value->text : "";
    return value->text ? STRAND_OK : value_mismatch(value, "a text in quotes", error);
}

Status value_number(const Value *value, double low, double high, const char *unit, double *number,
                    Error *error)
{
    if (value->type == VALUE_NUMBER && isfinite(value->number) && value->number >= low &&
        value->number <= high) {
        *number = value->number;
        return STRAND_OK;
    }
    char wanted[128] = "a number";
    if (isfinite(low) || isfinite(high)) {
        text_append(wanted, sizeof wanted, " from %.10g to %.10g%s%s", low, high, *unit ? " " : "",
                    unit);
    }
    return value_mismatch(value, wanted, error);
}

Status value_choice(const Value *value, const char *const *labels, int32_t *index, Error *error)
{
    const int found = value->text ? labels_index(labels, value->text) : -1;
    if (found >= 0) {
        *index = found;
        return STRAND_OK;
    }
    char known[512];
    labels_join(labels, known, sizeof known);
    return value_mismatch(value, known, error);
}

Status value_vector(const Value *value, double low, double high, const char *unit, Vec3 *vector,
                    Error *error)
{
    static const char *const axes[] = {"x", "y", "z", NULL};
    const Value *parts[3];
    for (int i = 0; i < 3; i++) {
        parts[i] = value->items ? value_item(value, i + 1) : value_field(value, axes[i]);
    }
    if (!parts[0] || !parts[1] || value->item_count > 3 || (value->items && value->fields)) {
        return value_mismatch(value, "two or three numbers, such as {10, 0, 0.6}", error);
    }
    TRY(value_check_keys(value, axes, NULL, 3, error));
    TRY(value_number(parts[0], low, high, unit, &vector->x, error));
    TRY(value_number(parts[1], low, high, unit, &vector->y, error));
    return parts[2] ? value_number(parts[2], low, high, unit, &vector->z, error) : STRAND_OK;
}

Status value_check_keys(const Value *table, const char *const *keys, const strand_schema *schema,
                        int items, Error *error)
{
    if (table->type != VALUE_TABLE) {
        return value_mismatch(table, "a table, { key = value, ... }", error);
    }
    if (table->item_count > items) {
        return REFUSE(value_item(table, items + 1), error,
                      "has no key, but must be written as key = value");
    }
    for (const Value *field = table->fields; field; field = field->next) {
        Nearest nearest = {.wanted = field->key};
        for (size_t i = 0; keys && keys[i]; i++) {
            nearest_offer(&nearest, keys[i]);
        }
        for (size_t i = 0; schema && i < schema->setting_count; i++) {
            nearest_offer(&nearest, schema->settings[i].name);
        }
        if (!nearest.best || strcmp(nearest.best, field->key) != 0) {
            return REFUSE(field, error, "unknown key; did you mean \"%s\"?",
                          nearest.best ? nearest.best : "");
        }
    }
    return STRAND_OK;
}

static bool is_spliced(const Value *item)
{
    return item->type == VALUE_TABLE && !item->fields &&
           (!item->items || item->items->type == VALUE_TABLE || item->items->type == VALUE_FLAG);
}

/* Only counts while `flat->items` is NULL. */
static void gather_items(const Value *list, ValueList *flat)
{
    for (Value *item = list->items; item; item = item->next) {
        if (is_spliced(item)) {
            gather_items(item, flat);
        } else if (item->type != VALUE_FLAG || item->number != 0) {
            if (flat->items) {
                flat->items[flat->count] = item;
            }
            flat->count++;
        }
    }
}

Status value_list(Arena *arena, const Value *list, int most, ValueList *flat, Error *error)
{
    *flat = (ValueList){0};
    if (!list) {
        return STRAND_OK;
    }
    if (list->type != VALUE_TABLE) {
        return value_mismatch(list, "a list, { first, second, ... }", error);
    }
    if (list->fields) {
        return REFUSE(list, error,
                      "has the key \"%s\", but must be a list: put each entry in braces of its "
                      "own, { { ... }, { ... } }",
                      list->fields->key);
    }
    ValueList counted = {0};
    gather_items(list, &counted);
    if (counted.count > most) {
        return REFUSE(list, error, "has %d entries, but may have at most %d", counted.count, most);
    }
    flat->items = (Value **)arena_take(arena, (size_t)counted.count, sizeof(Value *));
    if (!flat->items) {
        return NO_MEMORY(error);
    }
    gather_items(list, flat);
    return STRAND_OK;
}
