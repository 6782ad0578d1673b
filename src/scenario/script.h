/* From the text of a scenario to its tree of values. */
#pragma once

#include "scenario/loader.h"

/* Runs Lua `code` in a sandbox and takes the table that it returns. Overrides that name one of its
 * parameters are marked. */
Status script_run(Loader *loader, const Source *source, const char *code, Value **table,
                  Error *error);

/* Takes the object that is the source's text. */
Status script_read_json(Loader *loader, const Source *source, Value **table, Error *error);

/* Reads a file into a source that lives as long as the loader. */
Status script_read_source(Loader *loader, const char *path, const Source **source, Error *error);
