/* From what a host hands over to the scenario's tree, with its overrides applied. */
#pragma once

#include "scenario/loader.h"

#include <strand/scenario.h>

/* Also sets the loader's folder. */
Status tree_read(Loader *loader, const strand_scenario_def *def, Value **root, Error *error);
