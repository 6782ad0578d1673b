#include "scenario/definition.h"

#include "base/text.h"

#include <string.h>

bool definition_is_absent(const Value *value)
{
    return !value || (value->type == VALUE_FLAG && value->number == 0);
}

static const strand_setting *find_setting(const strand_schema *schema, const char *name)
{
    for (size_t i = 0; i < schema->setting_count; i++) {
        if (strcmp(schema->settings[i].name, name) == 0) {
            return &schema->settings[i];
        }
    }
    return NULL;
}

/* The setting that a bare value stands for, or NULL. */
static const strand_setting *implied_setting(const strand_schema *schema, const Value *bare)
{
    static const char *const for_text[] = {"preset", "kind", "file"};
    if (bare->type == VALUE_FLAG) {
        return find_setting(schema, "enabled");
    }
    const strand_setting *setting = NULL;
    for (size_t i = 0; i < COUNT_OF(for_text) && !setting && bare->type == VALUE_TEXT; i++) {
        setting = find_setting(schema, for_text[i]);
    }
    return setting;
}

static Status read_integer(const Value *value, const strand_setting *setting, int32_t *field,
                           Error *error)
{
    double number = 0;
    TRY(value_number(value, setting->min, setting->max, setting->unit, &number, error));
    *field = (int32_t)number;
    return *field == number ? STRAND_OK : value_mismatch(value, "a whole number", error);
}

static Status read_text(Loader *loader, Arena *arena, const Value *value, bool is_path,
                        const char **field, Error *error)
{
    const char *text = NULL;
    TRY(is_path ? loader_path(loader, value, &text, error) : value_text(value, &text, error));
    *field = arena_text(arena, text);
    return *field ? STRAND_OK : NO_MEMORY(error);
}

static Status read_setting(Loader *loader, Arena *arena, const Value *value,
                           const strand_setting *setting, void *def, Error *error)
{
    void *field = (char *)def + setting->offset;
    switch (setting->type) {
    case STRAND_SETTING_NUMBER:
        return value_number(value, setting->min, setting->max, setting->unit, field, error);
    case STRAND_SETTING_INTEGER:
        return read_integer(value, setting, field, error);
    case STRAND_SETTING_FLAG:
        return value_flag(value, field, error);
    case STRAND_SETTING_TEXT:
    case STRAND_SETTING_PATH:
        return read_text(loader, arena, value, setting->type == STRAND_SETTING_PATH,
                         (const char **)field, error);
    case STRAND_SETTING_VECTOR:
        return value_vector(value, setting->min, setting->max, setting->unit, field, error);
    case STRAND_SETTING_CHOICE:
        return value_choice(value, setting->labels, field, error);
    case STRAND_SETTING_GROUP:
        break;
    }
    if (definition_is_absent(value) && !implied_setting(setting->group(), value)) {
        *(void **)field = NULL;
        return STRAND_OK;
    }
    return definition_read(loader, arena, value, setting->group(), NULL, (void **)field, error);
}

Status definition_read(Loader *loader, Arena *arena, const Value *table,
                       const strand_schema *schema, const char *const *others, void **def,
                       Error *error)
{
    *def = arena_take(arena, 1, schema->size);
    if (!*def) {
        return NO_MEMORY(error);
    }
    strand_defaults(schema, *def, schema->size);
    if (!table) {
        return STRAND_OK;
    }
    const Value *bare = table->type == VALUE_TABLE ? table->items : table;
    const strand_setting *implied = bare ? implied_setting(schema, bare) : NULL;
    const bool just_on = bare && bare->type == VALUE_FLAG && bare->number != 0;
    if (implied) {
        TRY(read_setting(loader, arena, bare, implied, *def, error));
    }
    if (bare == table && (implied || just_on)) {
        return STRAND_OK;
    }
    TRY(value_check_keys(table, others, schema, implied || just_on, error));
    for (const Value *field = table->fields; field; field = field->next) {
        if (!others || labels_index(others, field->key) < 0) {
            TRY(read_setting(loader, arena, field, find_setting(schema, field->key), *def, error));
        }
    }
    return STRAND_OK;
}

static const Value *find_key_below(const Value *table, const char *key)
{
    const Value *found = value_field(table, key);
    for (const Value *field = table->fields; field && !found; field = field->next) {
        found = find_key_below(field, key);
    }
    return found;
}

/* The library names a setting as "<schema>.<field>: ". */
Status definition_blame(const Value *table, Status status, Error *error)
{
    if (status == STRAND_OK) {
        return status;
    }
    const char *message = error->message;
    const size_t dot = strcspn(message, ".: /");
    const size_t end = strcspn(message, ": /");
    char key[STRAND_NAME_SIZE] = "";
    if (dot < end && strncmp(message + end, ": ", 2) == 0) {
        text_format(key, sizeof key, "%.*s", (int)(end - dot - 1), message + dot + 1);
    }
    const Value *named = find_key_below(table, key);
    if (named) {
        error_set(error, status, "%s", message + end + 2);
    }
    return value_blame(named ? named : table, status, error);
}
