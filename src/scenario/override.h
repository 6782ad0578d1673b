/* KEY=VALUE, as `--set` takes it. */
#pragma once

#include "scenario/loader.h"

/* Fills the loader's overrides. A value is a number, true, false, nil, numbers between commas, a
 * Lua table in braces, or else a text. */
Status overrides_read(Loader *loader, const char *const *texts, int count, Error *error);

/* Writes those that no parameter has taken into the tree. */
Status overrides_apply(Loader *loader, Value *root, Error *error);
