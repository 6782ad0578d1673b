#include "render/noise.h"

#include "base/random.h"
#include "base/vec.h"

/* Keeps coordinates that a warp has made negative clear of C's rounding towards zero. */
static const double SHIFT = 4.0;

static uint64_t lattice(uint32_t x, uint32_t y, uint32_t seed)
{
    return hash_mix((uint64_t)seed << 40U | (uint64_t)x << 20U | y);
}

static double slope_at(uint32_t x, uint32_t y, uint32_t seed, double dx, double dy)
{
    const uint64_t bits = lattice(x, y, seed);
    return ((int)(bits & 255U) - 127.5) * dx + ((int)(bits >> 8U & 255U) - 127.5) * dy;
}

static double ease(double t)
{
    return t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
}

static double gradient_noise(double x, double y, uint32_t across, uint32_t along, uint32_t seed)
{
    const double u = (x + SHIFT) * across;
    const double v = (y + SHIFT) * along;
    const double dx = u - (uint32_t)u;
    const double dy = v - (uint32_t)v;
    const uint32_t x0 = (uint32_t)u % across;
    const uint32_t y0 = (uint32_t)v % along;
    const uint32_t x1 = x0 + 1 == across ? 0 : x0 + 1;
    const uint32_t y1 = y0 + 1 == along ? 0 : y0 + 1;
    const double low =
        lerp(slope_at(x0, y0, seed, dx, dy), slope_at(x1, y0, seed, dx - 1, dy), ease(dx));
    const double high =
        lerp(slope_at(x0, y1, seed, dx, dy - 1), slope_at(x1, y1, seed, dx - 1, dy - 1), ease(dx));
    return lerp(low, high, ease(dy)) / 64.0;
}

double noise_fractal(double x, double y, int across, int along, int octaves, uint32_t seed)
{
    double sum = 0.0;
    double weight = 0.8;
    for (uint32_t i = 0; i < (uint32_t)octaves; i++) {
        /* The offset keeps the octaves' zeros, at their lattice points, from coinciding. */
        sum += weight * gradient_noise(x + 0.137 * i, y + 0.291 * i, (uint32_t)across << i,
                                       (uint32_t)along << i, seed * 16 + i);
        weight *= 0.55;
    }
    return sum;
}

Cells noise_cells(double x, double y, int cells, uint32_t seed)
{
    const double u = (x + SHIFT) * cells;
    const double v = (y + SHIFT) * cells;
    Cells found = {.nearest = 9.0, .second = 9.0};
    for (int row = (int)v - 1; row <= (int)v + 1; row++) {
        for (int column = (int)u - 1; column <= (int)u + 1; column++) {
            const uint64_t bits =
                lattice((uint32_t)(column % cells), (uint32_t)(row % cells), seed);
            const double dx = u - column - 0.1 - (int)(bits & 255U) * (0.8 / 255);
            const double dy = v - row - 0.1 - (int)(bits >> 8U & 255U) * (0.8 / 255);
            const double squared = dx * dx + dy * dy;
            if (squared < found.nearest) {
                found = (Cells){squared, found.nearest, dx, dy, (int)(bits >> 16U & 255U) / 255.0};
            } else {
                found.second = lesser(found.second, squared);
            }
        }
    }
    found.nearest = sqrt(found.nearest);
    found.second = sqrt(found.second);
    return found;
}

double noise_white(int x, int y, uint32_t seed)
{
    return (int)(lattice((uint32_t)x, (uint32_t)y, seed) & 0xFFFFU) / 65535.0;
}
