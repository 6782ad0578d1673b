#include "render/surfaces.h"

#include "base/random.h"
#include "base/vec.h"
#include "render/noise.h"

#include <stdlib.h>

enum { NOISE_SIZE = 256, RIPPLE_WAVES = 96 };

/* Both from 0 to 1. The shader gives `tone` its colours. */
typedef struct Texel {
    double height, tone;
} Texel;

typedef struct Pattern {
    Texel (*texel)(double x, double y, double grain);
    double relief; /* the range of heights, as a share of the pattern's side */
} Pattern;

/* Wind ripples have a long windward slope and a short lee. They fork where two sets meet, and dark
 * heavy grains gather in the troughs. */
static Texel rippled_sand(double x, double y, double grain)
{
    const double bend = 0.9 * noise_fractal(x, y, 5, 5, 3, 1);
    const double share = smoothstep(-0.25, 0.25, noise_fractal(x, y, 4, 3, 2, 2));
    const double first = 2 * PI * (21 * x + bend);
    const double second = 2 * PI * (23 * x + 2 * y + bend);
    const double wave = lerp(sin(first + 0.5 * sin(first)), sin(second + 0.5 * sin(second)), share);
    return (Texel){0.5 + 0.42 * wave + 0.07 * (grain - 0.5),
                   0.5 + 0.07 * wave + 0.36 * (grain - 0.5) - (grain < 0.002 ? 0.3 : 0.0)};
}

static Texel churned_sand(double x, double y, double grain)
{
    const double lumps = noise_fractal(x, y, 14, 14, 4, 3);
    return (Texel){0.5 + 0.42 * lumps + 0.05 * (grain - 0.5),
                   0.48 + 0.16 * lumps + 0.4 * (grain - 0.5)};
}

/* Blades lie every way from the middles of their tufts. */
static Texel grass(double x, double y, double grain)
{
    const Cells tuft = noise_cells(x + 0.02 * noise_fractal(x, y, 12, 12, 2, 4), y, 17, 5);
    const double turn = atan2(tuft.dy, tuft.dx) / (2 * PI);
    const double blades = noise_fractal(turn + tuft.chance, tuft.nearest * 0.3, 22, 3, 1, 6);
    const double clumps = noise_fractal(x, y, 9, 9, 3, 7);
    const double height = 0.62 - 0.3 * tuft.nearest + 0.3 * blades + 0.2 * clumps;
    return (Texel){height, height + 0.2 * (tuft.chance - 0.5) + 0.35 * (grain - 0.5)};
}

static Texel earth(double x, double y, double grain)
{
    const double clods = noise_fractal(x, y, 9, 9, 5, 8);
    const Cells stone = noise_cells(x, y, 36, 9);
    const double radius = stone.chance > 0.6 ? stone.chance - 0.55 : 0.0;
    const double dome = sqrt(greater(square(radius) - square(stone.nearest), 0.0));
    return (Texel){0.42 + 0.3 * clods + 0.9 * dome,
                   0.42 + 0.22 * clods + 0.3 * (grain - 0.5) + (dome > 0 ? 0.25 : 0.0)};
}

/* Tilted slabs, with cracks along some of their edges. */
static Texel rock(double x, double y, double grain)
{
    const double rough = noise_fractal(x, y, 6, 6, 6, 10);
    const double u = x + 0.035 * noise_fractal(x, y, 7, 7, 4, 11);
    const Cells slab = noise_cells(u, y + 0.035 * rough, 5, 12);
    const double open = smoothstep(-0.1, 0.4, noise_fractal(x, y, 5, 5, 1, 13));
    const double edge = slab.second - slab.nearest;
    const double crack = open * smoothstep(0.06, 0.0, edge);
    const double tilt = slab.dx * cos(40 * slab.chance) + slab.dy * sin(40 * slab.chance);
    return (Texel){0.5 + 0.25 * rough + 0.4 * tilt * smoothstep(0.0, 0.1, edge) - 0.12 * crack,
                   0.5 + 0.3 * rough + 0.12 * (slab.chance - 0.5) + 0.25 * (grain - 0.5) -
                       0.35 * crack};
}

/* From 0 at a stone's outline to 1 on its crown. It is round where its neighbours leave it room. */
static double dome_of(Cells stone)
{
    const double room = 0.5 * (stone.second - stone.nearest) - 0.015;
    const double own = 0.42 + 0.25 * stone.chance - stone.nearest;
    const double inside = 0.5 * (room + own - sqrt(square(room - own) + 0.012));
    return sqrt(1.0 - square(1.0 - clamp(inside / 0.3, 0.0, 1.0)));
}

/* Worn stones, with pebbles between them. */
static Texel cobbles(double x, double y, double grain)
{
    const double rough = noise_fractal(x, y, 24, 24, 3, 14);
    const Cells stone = noise_cells(x + 0.002 * rough, y, 13, 15);
    const Cells pebble = noise_cells(x, y, 53, 29);
    const double large = dome_of(stone);
    const double small = dome_of(pebble);
    const double face = 0.28 + 0.65 * fmod(7.0 * stone.chance, 1.0) + 0.16 * rough;
    const double between = 0.2 + small * 0.5 * pebble.chance;
    return (Texel){0.12 + greater(large * (0.55 + 0.3 * stone.chance), 0.18 * small) + 0.03 * rough,
                   lerp(between, face, smoothstep(0.1, 0.4, large)) + 0.2 * (grain - 0.5)};
}

/* Fine aggregate, as in concrete. It also gives sand and snow their grain from close by. */
static Texel grit(double x, double y, double grain)
{
    const double mottle = noise_fractal(x, y, 12, 12, 4, 16);
    return (Texel){0.5 + 0.2 * mottle + 0.3 * (grain - 0.5),
                   0.5 + 0.14 * mottle + 0.6 * (grain - 0.5)};
}

/* The tone is the lace that foam thins into; the height is light focused on the bed. */
static Texel lace(double x, double y, double grain)
{
    const double u = x + 0.04 * noise_fractal(x, y, 6, 6, 3, 17);
    const double v = y + 0.04 * noise_fractal(x, y, 6, 6, 3, 18);
    const Cells large = noise_cells(u, v, 8, 19);
    const Cells small = noise_cells(u, v, 27, 20);
    const double foam = 0.55 * large.nearest + 0.4 * small.nearest +
                        0.22 * noise_fractal(x, y, 5, 5, 4, 21) + 0.08 * grain;
    return (Texel){square(square(greater(1.0 - 1.6 * (large.second - large.nearest), 0.0))), foam};
}

/* In the order of view.glsl's layers. The sea's ripples follow them. */
static const Pattern PATTERNS[] = {
    {rippled_sand, 0.0036}, {churned_sand, 0.016}, {grass, 0.012}, {earth, 0.016},
    {rock, 0.045},          {cobbles, 0.016},      {grit, 0.004},  {lace, 0.0},
};

static uint8_t to_byte(double share)
{
    return (uint8_t)(clamp(share, 0.0, 1.0) * 255.0 + 0.5);
}

static void fill_pattern(const Pattern *pattern, int size, float *heights, uint8_t *bytes)
{
    for (int i = 0; i < size * size; i++) {
        const int column = i % size;
        const int row = i / size;
        const Texel texel =
            pattern->texel((double)column / size, (double)row / size, noise_white(column, row, 22));
        heights[i] = (float)texel.height;
        bytes[4 * i + 2] = to_byte(texel.tone);
        bytes[4 * i + 3] = to_byte(texel.height);
    }
    const double scale = 0.25 * pattern->relief * size;
    for (int row = 0; row < size; row++) {
        const float *here = heights + row * size;
        const float *below = heights + (row + size - 1) % size * size;
        const float *above = heights + (row + 1) % size * size;
        for (int column = 0; column < size; column++) {
            uint8_t *texel = bytes + 4 * (row * size + column);
            const float across = here[(column + 1) % size] - here[(column + size - 1) % size];
            texel[0] = to_byte(0.5 + scale * across);
            texel[1] = to_byte(0.5 + scale * (above[column] - below[column]));
        }
    }
}

/* Short waves that run mostly along X, with equal slope in each octave, as on a wind sea.
 * Only the slopes are written, so the layer keeps the lace of the one before it. */
static void fill_ripples(int size, float *sines, uint8_t *bytes)
{
    for (int i = 0; i < size; i++) {
        sines[i] = (float)sin(2 * PI * i / size);
    }
    struct {
        unsigned kx, ky, phase;
        float x, y;
    } waves[RIPPLE_WAVES];
    Random random = {23};
    for (int i = 0; i < RIPPLE_WAVES; i++) {
        const double number = 3.0 * pow(14.0, (double)i / RIPPLE_WAVES);
        const double heading = 0.75 * random_normal(&random);
        waves[i].kx = (unsigned)lround(number * cos(heading));
        waves[i].ky = (unsigned)lround(number * sin(heading));
        waves[i].phase = (unsigned)random_bits(&random);
        waves[i].x = (float)(0.028 * cos(heading));
        waves[i].y = (float)(0.028 * sin(heading));
    }
    const unsigned mask = (unsigned)size - 1;
    for (unsigned texel = 0; texel < (unsigned)(size * size); texel++) {
        const unsigned row = texel / (unsigned)size;
        float x = 0.5F;
        float y = 0.5F;
        for (int i = 0; i < RIPPLE_WAVES; i++) {
            const float wave =
                sines[(waves[i].kx * texel + waves[i].ky * row + waves[i].phase) & mask];
            x += waves[i].x * wave;
            y += waves[i].y * wave;
        }
        bytes[4 * texel] = to_byte(x);
        bytes[4 * texel + 1] = to_byte(y);
    }
}

static GLuint create_noise(Gpu *gpu, uint8_t *bytes)
{
    for (int i = 0; i < NOISE_SIZE * NOISE_SIZE; i++) {
        const int row = i / NOISE_SIZE;
        const double x = (double)(i % NOISE_SIZE) / NOISE_SIZE;
        const double y = (double)row / NOISE_SIZE;
        bytes[4 * i] = to_byte(0.5 + 0.5 * noise_fractal(x, y, 4, 4, 5, 24));
        bytes[4 * i + 1] = to_byte(0.5 + 0.5 * noise_fractal(x, y, 7, 7, 5, 25));
        bytes[4 * i + 2] = to_byte(0.5 + 0.6 * noise_fractal(x, y, 6, 6, 2, 26));
        bytes[4 * i + 3] = to_byte(1.0 - 0.75 * noise_cells(x, y, 8, 27).nearest -
                                   0.35 * noise_cells(x, y, 21, 28).nearest);
    }
    const GLuint texture = gpu_texture(gpu, (TextureDef){.format = GL_RGBA8,
                                                         .width = NOISE_SIZE,
                                                         .height = NOISE_SIZE,
                                                         .mipmaps = true,
                                                         .repeats = true});
    glTextureSubImage2D(texture, 0, 0, 0, NOISE_SIZE, NOISE_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
    glGenerateTextureMipmap(texture);
    return texture;
}

Status surfaces_create(Surfaces *surfaces, Gpu *gpu, int size, Error *error)
{
    const size_t texels = (size_t)square(greater(size, NOISE_SIZE));
    float *heights = calloc(texels, sizeof(float) + 4);
    if (!heights) {
        return NO_MEMORY(error);
    }
    uint8_t *bytes = (uint8_t *)(heights + texels);
    surfaces->noise = create_noise(gpu, bytes);

    const int patterns = (int)COUNT_OF(PATTERNS);
    const GLuint texture = gpu_texture(gpu, (TextureDef){.format = GL_RGBA8,
                                                         .width = size,
                                                         .height = size,
                                                         .layers = patterns + 1,
                                                         .mipmaps = true,
                                                         .repeats = true});
    for (int layer = 0; layer <= patterns; layer++) {
        if (layer < patterns) {
            fill_pattern(&PATTERNS[layer], size, heights, bytes);
        } else {
            fill_ripples(size, heights, bytes);
        }
        glTextureSubImage3D(texture, 0, 0, 0, layer, size, size, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                            bytes);
    }
    glGenerateTextureMipmap(texture);
    surfaces->patterns = texture;
    free(heights);
    return STRAND_OK;
}
