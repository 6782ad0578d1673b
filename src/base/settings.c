#include "base/settings.h"

#include "base/random.h"
#include "base/text.h"

#include <string.h>

const char *const surface_labels[] = {"hard",   "dry_sand", "wet_sand", "saturated_sand",
                                      "earth",  "grass",    "cobbles",  "rock",
                                      "planks", "snow",     NULL};

static Status check_range(const strand_setting *setting, double value, Error *error)
{
    if (isfinite(value) && value >= setting->min && value <= setting->max) {
        return STRAND_OK;
    }
    const char *space = setting->unit[0] ? " " : "";
    return BAD_INPUT(error, "is %g, but must be from %g to %g%s%s", value, setting->min,
                     setting->max, space, setting->unit);
}

static Status check_choice(const strand_setting *setting, int32_t value, Error *error)
{
    if (value >= 0 && value < labels_count(setting->labels)) {
        return STRAND_OK;
    }
    char known[512];
    labels_join(setting->labels, known, sizeof known);
    return BAD_INPUT(error, "is %d, but must stand for %s", (int)value, known);
}

static Status check_field(const strand_setting *setting, const void *field, Error *error)
{
    switch (setting->type) {
    case STRAND_SETTING_NUMBER:
        return check_range(setting, *(const double *)field, error);
    case STRAND_SETTING_INTEGER:
        return check_range(setting, *(const int32_t *)field, error);
    case STRAND_SETTING_CHOICE:
        return check_choice(setting, *(const int32_t *)field, error);
    case STRAND_SETTING_VECTOR: {
        const Vec3 *vector = field;
        TRY(check_range(setting, vector->x, error));
        TRY(check_range(setting, vector->y, error));
        return check_range(setting, vector->z, error);
    }
    default:
        return STRAND_OK;
    }
}

/* A struct from a newer header is fine as long as it asks for nothing that this library lacks. */
static Status check_size(const strand_schema *schema, const void *given, uint32_t size,
                         Error *error)
{
    enum { LARGEST = 4096 };
    if (size < sizeof size || size > LARGEST || size % sizeof size != 0) {
        return BAD_INPUT(error, "%s.size: is %u; fill the settings with strand_defaults first",
                         schema->name, (unsigned)size);
    }
    for (size_t at = schema->size; at < size; at++) {
        if (((const char *)given)[at]) {
            return BAD_INPUT(error, "%s: has settings that this older library doesn't know",
                             schema->name);
        }
    }
    return STRAND_OK;
}

Status settings_accept(const strand_schema *schema, const void *given, void *accepted, Error *error)
{
    memcpy(accepted, schema->defaults, schema->size);
    if (given) {
        const uint32_t size = *(const uint32_t *)given;
        TRY(check_size(schema, given, size, error));
        memcpy(accepted, given, size < schema->size ? size : schema->size);
    }
    *(uint32_t *)accepted = (uint32_t)schema->size;
    for (size_t i = 0; i < schema->setting_count; i++) {
        const strand_setting *setting = &schema->settings[i];
        if (check_field(setting, (char *)accepted + setting->offset, error) != STRAND_OK) {
            error_locate(error, "%s.%s", schema->name, setting->name);
            return STRAND_BAD_INPUT;
        }
    }
    return STRAND_OK;
}

static size_t plain_size(strand_setting_type type)
{
    switch (type) {
    case STRAND_SETTING_NUMBER:
        return sizeof(double);
    case STRAND_SETTING_INTEGER:
    case STRAND_SETTING_CHOICE:
        return sizeof(int32_t);
    case STRAND_SETTING_FLAG:
        return sizeof(bool);
    case STRAND_SETTING_VECTOR:
        return sizeof(Vec3);
    default:
        return 0;
    }
}

/* A field at its default adds nothing, so that a setting added by a later release leaves the
 * identity of older saves alone. */
uint64_t settings_hash(const strand_schema *schema, const void *accepted, uint64_t hash)
{
    const uint32_t present = *(const uint32_t *)accepted;
    for (size_t i = 0; i < schema->setting_count; i++) {
        const strand_setting *setting = &schema->settings[i];
        const char *field = (const char *)accepted + setting->offset;
        const size_t size = plain_size(setting->type);
        if (setting->offset >= present) {
            continue;
        }
        if (setting->type == STRAND_SETTING_GROUP && *(const void *const *)field) {
            hash = settings_hash(setting->group(), *(const void *const *)field, hash);
        } else if (memcmp(field, (const char *)schema->defaults + setting->offset, size) != 0) {
            hash = hash_bytes(hash_bytes(hash, setting->name, strlen(setting->name)), field, size);
        }
    }
    return hash;
}
