/* Seeded gradient noise over the plane. */
#pragma once

#include <stdint.h>

/* Mostly within ±1, with features about `size` across. Each further octave has half the size and
 * half the height. */
double noise(uint64_t seed, double x, double y, double size, int octaves);

/* From -1 to 1, unrelated between whole (x, y). */
double noise_at_node(uint64_t seed, int64_t x, int64_t y);
