/* The paths of a run over its ground, seen from above. */
#pragma once

#include "report/traces.h"

/* Writes one <svg> element, with +X to the right and +Y up, and a legend after it. */
Status map_write(const strand_world *world, const Traces *traces, FILE *out, Error *error);
