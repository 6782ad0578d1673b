#include "render/patches.h"

#include <stdlib.h>
#include <string.h>

enum { MARGIN = 2, SAMPLES = PATCH_TEXELS + 2 * MARGIN, COVERS = 8 };

static const float GENTLE = 0.8F; /* the slope up to which ground.glsl never draws a cliff */

int layers_claim(Layers *layers, Square square, bool *fresh)
{
    int layer = 0;
    while (layer < layers->count && !square_same(layers->squares[layer], square)) {
        layer++;
    }
    *fresh = layer == layers->count;
    if (layer == PATCH_LAYERS) {
        layer = 0;
        for (int i = 1; i < PATCH_LAYERS; i++) {
            layer = layers->used[i] < layers->used[layer] ? i : layer;
        }
    } else if (*fresh) {
        layers->count++;
    }
    layers->squares[layer] = square;
    layers->used[layer] = ++layers->clock;
    return layer;
}

void base_create(Base *base, Gpu *gpu)
{
    TextureDef def = {
        .format = GL_RG32F, .width = PATCH_TEXELS, .height = PATCH_TEXELS, .layers = PATCH_LAYERS};
    base->heights = gpu_texture(gpu, def);
    def.format = GL_RGBA8;
    base->shapes = gpu_texture(gpu, def);
    base->covers = gpu_texture(gpu, def);
}

void base_reset(Base *base, const strand_ground_map *map)
{
    base->flat = map->columns == 0;
    base->lattice = base->flat ? (Lattice){0, 0, 1} : (Lattice){map->x, map->y, map->spacing};
    base->layers.count = 0;
}

typedef struct BaseTexels {
    float heights[PATCH_TEXELS][PATCH_TEXELS][2];
    uint8_t shapes[PATCH_TEXELS][PATCH_TEXELS][4];
    uint8_t covers[PATCH_TEXELS][PATCH_TEXELS][4];
} BaseTexels;

static void fill_shape(BaseTexels *texels, const float *heights, float spacing)
{
    for (int row = 0; row < PATCH_TEXELS; row++) {
        for (int column = 0; column < PATCH_TEXELS; column++) {
            const float *at = heights + (row + MARGIN) * SAMPLES + column + MARGIN;
            const float around = at[-2] + at[2] + at[-2 * SAMPLES] + at[2 * SAMPLES];
            texels->heights[row][column][0] = at[0];
            texels->heights[row][column][1] = (0.25F * around - at[0]) / (2 * spacing);
            texels->shapes[row][column][0] = root_byte((at[1] - at[-1]) / (2 * spacing));
            texels->shapes[row][column][1] =
                root_byte((at[SAMPLES] - at[-SAMPLES]) / (2 * spacing));
        }
    }
}

/* Which of the covers a surface counts as. Dry sand is what the others leave. */
static int cover_of(uint8_t surface)
{
    switch (surface) {
    case STRAND_SURFACE_DRY_SAND:
        return -1;
    case STRAND_SURFACE_GRASS:
        return 0;
    case STRAND_SURFACE_EARTH:
        return 1;
    case STRAND_SURFACE_ROCK:
        return 2;
    case STRAND_SURFACE_COBBLES:
        return 3;
    case STRAND_SURFACE_SNOW:
        return 5;
    case STRAND_SURFACE_WET_SAND:
        return 6;
    case STRAND_SURFACE_SATURATED_SAND:
        return 7;
    default:
        return 4;
    }
}

/* A blur over 3 × 3 samples takes the stairs out of the borders. Each cover has a byte of a word.
 */
static void fill_covers(BaseTexels *texels, const uint8_t *surfaces)
{
    uint64_t ones[SAMPLES * SAMPLES];
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        const int cover = cover_of(surfaces[i]);
        ones[i] = cover < 0 ? 0 : (uint64_t)1 << (8U * (unsigned)cover);
    }

    for (int row = 0; row < PATCH_TEXELS; row++) {
        for (int column = 0; column < PATCH_TEXELS; column++) {
            const uint64_t *at = ones + (row + MARGIN) * SAMPLES + column + MARGIN;
            const uint64_t sides = at[-1] + at[1] + at[-SAMPLES] + at[SAMPLES];
            const uint64_t corners =
                at[-SAMPLES - 1] + at[-SAMPLES + 1] + at[SAMPLES - 1] + at[SAMPLES + 1];
            const uint64_t sum = 51 * at[0] + 32 * sides + 19 * corners;
            uint8_t shares[COVERS];
            for (unsigned i = 0; i < COVERS; i++) {
                shares[i] = (uint8_t)(sum >> (8 * i));
            }
            memcpy(texels->covers[row][column], shares, 4);
            texels->shapes[row][column][2] = (uint8_t)(shares[6] / 2 + shares[7]);
            texels->shapes[row][column][3] = (uint8_t)((255 + shares[4] - shares[5]) / 2);
        }
    }
}

void upload_layer(GLuint texture, int layer, GLenum format, GLenum type, const void *texels)
{
    glTextureSubImage3D(texture, 0, 0, 0, layer, PATCH_TEXELS, PATCH_TEXELS, 1, format, type,
                        texels);
}

static Relief relief_with(Relief a, Relief b)
{
    return (Relief){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high,
                    a.bend > b.bend ? a.bend : b.bend, a.sandy && b.sandy};
}

static bool is_sandy(const BaseTexels *texels, int row, int column)
{
    const uint8_t *cover = texels->covers[row][column];
    const uint8_t *shape = texels->shapes[row][column];
    const int level = root_byte(0.0F);
    const int most = root_byte(GENTLE) - level;
    return cover[0] + cover[1] + cover[2] + cover[3] == 0 && shape[3] == UINT8_MAX / 2 &&
           abs(shape[0] - level) < most && abs(shape[1] - level) < most;
}

static Relief measure_block(const float *heights, const BaseTexels *texels, int first_row,
                            int first_column)
{
    const float *corner = heights + (MARGIN + first_row) * SAMPLES + MARGIN + first_column;
    Relief relief = {corner[0], corner[0], 0, true};
    for (int row = 0; row <= PATCH_CELLS / PATCH_BLOCKS; row++) {
        for (int column = 0; column <= PATCH_CELLS / PATCH_BLOCKS; column++) {
            const float *at = corner + row * SAMPLES + column;
            const float bend = fabsf(at[-1] + at[1] - 2 * at[0]) +
                               fabsf(at[-SAMPLES] + at[SAMPLES] - 2 * at[0]) +
                               2 * fabsf(at[0] + at[SAMPLES + 1] - at[1] - at[SAMPLES]);
            const bool sandy = is_sandy(texels, first_row + row, first_column + column);
            relief = relief_with(relief, (Relief){at[0], at[0], bend, sandy});
        }
    }
    return relief;
}

int base_layer(Base *base, const strand_world *world, Square square)
{
    square = base->flat ? (Square){0} : square;
    bool fresh;
    const int layer = layers_claim(&base->layers, square, &fresh);
    if (!fresh) {
        return layer;
    }
    const Vec3 corner = square_corner(base->lattice, square);
    const double spacing = ldexp(base->lattice.spacing, square.level);
    float heights[SAMPLES * SAMPLES] = {0};
    uint8_t surfaces[SAMPLES * SAMPLES] = {0};
    strand_ground_grid(world, corner.x - MARGIN * spacing, corner.y - MARGIN * spacing, spacing,
                       SAMPLES, SAMPLES, false, heights, surfaces, NULL);
    BaseTexels texels;
    fill_shape(&texels, heights, (float)spacing);
    fill_covers(&texels, surfaces);
    upload_layer(base->heights, layer, GL_RG, GL_FLOAT, texels.heights);
    upload_layer(base->shapes, layer, GL_RGBA, GL_UNSIGNED_BYTE, texels.shapes);
    upload_layer(base->covers, layer, GL_RGBA, GL_UNSIGNED_BYTE, texels.covers);
    const int step = PATCH_CELLS / PATCH_BLOCKS;
    for (int row = 0; row < PATCH_BLOCKS; row++) {
        for (int column = 0; column < PATCH_BLOCKS; column++) {
            base->patches[layer].blocks[row][column] =
                measure_block(heights, &texels, row * step, column * step);
        }
    }
    return layer;
}

Relief base_relief(const Base *base, int layer, double u, double v, double share)
{
    const int first_column = (int)(u * PATCH_BLOCKS);
    const int first_row = (int)(v * PATCH_BLOCKS);
    const int count = (int)ceil(share * PATCH_BLOCKS);
    const BasePatch *patch = &base->patches[layer];
    Relief relief = patch->blocks[first_row][first_column];
    for (int row = first_row; row < first_row + count; row++) {
        for (int column = first_column; column < first_column + count; column++) {
            relief = relief_with(relief, patch->blocks[row][column]);
        }
    }
    return relief;
}
