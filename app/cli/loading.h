/* Loading the scenario that a command line names. */
#pragma once

#include "cli/options.h"

#include <strand/scenario.h>

/* --set, and what a bare height map needs. */
extern const Option scenario_options[];

/* Without an operand it is the island. Its notes and warnings are printed, unless `notes` is NULL.
 */
Status load_scenario(const Arguments *arguments, FILE *notes, strand_scenario **scenario,
                     Error *error);
