/* A world by the sea, for the tests of what floats and flies. */
#pragma once

#include "support/running.h"

/* The sea is at z = 0 and lies south of y = 0, where a plain beach drops 2.5 cm a metre. */
#define BEACH_SLOPE 0.025

/* `wind` may be NULL for still air, and `step` 0 for the default. */
strand_world *seaside_create(double swell, const strand_wind_def *wind, double step);
