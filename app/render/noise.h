/* Noise that repeats after 1 in both directions, to make textures from. */
#pragma once

#include <stdint.h>

/* `octaves` layers of gradient noise, the coarsest with `across` × `along` cells. Mostly within ±1.
 */
double noise_fractal(double x, double y, int across, int along, int octaves, uint32_t seed);

/* Among points scattered one to a cell, in units of a cell. */
typedef struct Cells {
    double nearest, second; /* the distances to the two nearest points */
    double dx, dy;          /* from the nearest */
    double chance;          /* the nearest one's own random number, from 0 to 1 */
} Cells;

Cells noise_cells(double x, double y, int cells, uint32_t seed);

/* From 0 to 1, unrelated between neighbours. */
double noise_white(int x, int y, uint32_t seed);
