/* Component files. What is read from them holds until the test program ends. */
#pragma once

#include "vehicle/format/reader.h"

/* A file of Chrono's data, or any other path. */
Node open_component(const char *name);

/* The same for a text. */
Node open_text(const char *json);

/* Of the file that was opened last. The message goes to `test_error`. */
Status component_status(void);
