/* Fills any `strand_*_def` from a table, by its schema. */
#pragma once

#include "scenario/loader.h"

/* `table` may be NULL for the defaults. It may also have the keys in `others`, which ends with NULL
 * or is NULL: those are the caller's to read. A bare text or flag, or one that stands first in the
 * table, is the setting `preset`, `kind`, `file` or `enabled`. All that `def` needs is taken from
 * `arena`. */
Status definition_read(Loader *loader, Arena *arena, const Value *table,
                       const strand_schema *schema, const char *const *others, void **def,
                       Error *error);

/* Whether `value` is missing or false. */
bool definition_is_absent(const Value *value);

/* Locates the failure of a call that took the table's settings: at the key that the message names,
 * or else at the table. Returns the status. */
Status definition_blame(const Value *table, Status status, Error *error);
