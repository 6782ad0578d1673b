/* Scenarios from a text, as the file "test.lua" in the scratch folder. */
#pragma once

#include <strand/scenario.h>

/* `overrides` ends with NULL, or is NULL. The message goes to `test_error`. */
strand_status scenario_try(const char *text, const char *const *overrides,
                           strand_scenario **scenario);

/* Fails the test if it is refused. */
strand_scenario *scenario_of(const char *text, const char *const *overrides);

#define OVERRIDES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Whether a note or warning holds that text. */
bool scenario_notes(const strand_scenario *scenario, const char *part);

void scenario_run_to_end(strand_scenario *scenario);
