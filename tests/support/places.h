/* Where tests find and put files. Each path holds until the test program ends. */
#pragma once

#include <stddef.h>

/* In the checkout: "tests/data/hmmwv/hard_brake.lua". */
const char *source_path(const char *relative);

/* In the build folder: "strand", "examples/drive". */
const char *build_path(const char *relative);

/* In a folder of this test program's own, which goes when it ends. */
const char *scratch_path(const char *name);

/* Both return the new file's path in that folder. */
const char *scratch_bytes(const char *name, const void *bytes, size_t size);
const char *scratch_text(const char *name, const char *text);
