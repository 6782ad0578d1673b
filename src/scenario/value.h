/* What a scenario says, as a tree that no longer needs Lua, and reading it with errors that name
 * the file, the line and the key. */
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/vec.h"
#include "scenario/source.h"

typedef enum ValueType { VALUE_FLAG, VALUE_NUMBER, VALUE_TEXT, VALUE_TABLE } ValueType;

typedef struct Value {
    ValueType type;
    double number;    /* A flag is 0 or 1. */
    const char *text; /* An override keeps what was typed here, whatever its type. */
    Origin origin;    /* Of a table, and of an override. */

    const char *key; /* NULL for an item of a list */
    int position;    /* of an item, from 1 */
    struct Value *parent, *next;
    struct Value *items, *fields; /* of a table: in their order, and sorted by key */
    struct Value *last_item;
    int item_count;
} Value;

/* NULL when memory runs out. */
Value *value_create(Arena *arena, ValueType type);
void value_append(Value *table, Value *item);

/* Replaces a field of that key, or removes it if `field` is NULL. */
void value_put(Value *table, const char *key, Value *field);

/* NULL if there is none, or if `table` is NULL. */
Value *value_field(const Value *table, const char *key);
Value *value_item(const Value *table, int position);

uint64_t value_hash(const Value *value, uint64_t hash);

/* "file:line" */
void value_place(const Value *value, char *out, size_t size);

/* Puts "file:line: path.to.key: " before the message. */
void value_locate(const Value *value, Error *error);

#define REFUSE(value, error, ...) \
    (error_set(error, STRAND_BAD_INPUT, __VA_ARGS__), value_locate(value, error), STRAND_BAD_INPUT)

/* Locates the failure of a call that was made for `value`, and returns its status. */
Status value_blame(const Value *value, Status status, Error *error);

/* Refuses it: "is 5, but must be <wanted>". */
Status value_mismatch(const Value *value, const char *wanted, Error *error);

Status value_flag(const Value *value, bool *flag, Error *error);
Status value_text(const Value *value, const char **text, Error *error);
Status value_number(const Value *value, double low, double high, const char *unit, double *number,
                    Error *error);
Status value_choice(const Value *value, const char *const *labels, int32_t *index, Error *error);

/* {1, 2, 3} or {x = 1, y = 2, z = 3}. Without a third number `vector->z` stays as it is. */
Status value_vector(const Value *value, double low, double high, const char *unit, Vec3 *vector,
                    Error *error);

/* Refuses what is not a table of named keys, and a key that is neither among `keys`, which ends
 * with NULL, nor in the schema. Either may be NULL. The first `items` items are let through. */
Status value_check_keys(const Value *table, const char *const *keys, const strand_schema *schema,
                        int items, Error *error);

typedef struct ValueList {
    Value **items;
    int count;
} ValueList;

/* The items of a list, which may be NULL. Lists within it are spliced in and `false` is left out,
 * so that a script can put one together from parts. */
Status value_list(Arena *arena, const Value *list, int most, ValueList *flat, Error *error);
