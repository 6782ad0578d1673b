/* The light of a clear sky, in units in which white under the noon sun is 1. */
#pragma once

#include "base/vec.h"

/* The sun's light at that height in metres, given the sine of its elevation. */
Vec3 atmosphere_sunlight(double height, double sun_rise);

/* The sky seen from the ground along a unit direction above the horizon. */
Vec3 atmosphere_sky(Vec3 direction, Vec3 sun);
