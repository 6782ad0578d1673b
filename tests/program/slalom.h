/* A short slalom on sand, with ruts, a log, a scene and gusts: all that a repeat must get right. */
#pragma once

/* Writes "slalom.lua" and its log into the scratch folder, and returns the scenario's text. It
 * lasts SLALOM_SECONDS. */
const char *slalom_write(void);

#define SLALOM_SECONDS (test_is_long() ? 10.0 : test_is_sanitized() ? 0.2 : 2.0)
