#include "ground/window.h"

#include "ground/ground_state.h"

#include <stdlib.h>
#include <string.h>

enum {
    BORDER = EROSION_RINGS + 1, /* nodes; the outermost stay unmarked */
    BLOCK = 32,                 /* strips */
    MOST_STRIPS = 1 << 18,
    FLOAT_SHEETS = 5,
    BIT_SHEETS = 6,
};

static int32_t whole_blocks(int32_t strips)
{
    return (strips + BLOCK - 1) / BLOCK * BLOCK;
}

static void *take(char **next, size_t bytes)
{
    void *taken = *next;
    *next += bytes;
    return taken;
}

/* A sheet's margin is as large as the sheet, which is more than any of its rows. */
static bool make_room(Window *window, double strips)
{
    if (strips <= window->capacity) {
        return true;
    }
    if (!(strips <= MOST_STRIPS)) {
        return false;
    }
    const size_t count = (size_t)whole_blocks((int32_t)strips);
    const size_t floats = count * TILE_SIDE * sizeof(float);
    const size_t bits = count * sizeof(RowBits);
    const size_t alignment = TILE_SIDE * sizeof(float);
    char *next = calloc(1, alignment + (FLOAT_SHEETS + 2) * floats + (2 * BIT_SHEETS + 1) * bits +
                               count * (2 * sizeof(Strip) + sizeof(WindowTile)));
    if (!next) {
        return false;
    }
    free(window->memory);
    window->memory = next;
    window->capacity = (int32_t)count;
    next += alignment - (uintptr_t)next % alignment + floats;
    Sheets *sheets = &window->sheets;
    sheets->underside = take(&next, floats);
    sheets->level = take(&next, floats);
    sheets->room = take(&next, floats);
    sheets->from_east = take(&next, floats);
    sheets->from_north = take(&next, 2 * floats + bits);
    sheets->shaded = take(&next, 2 * bits);
    sheets->touched = take(&next, 2 * bits);
    sheets->rim = take(&next, 2 * bits);
    sheets->crest = take(&next, 2 * bits);
    sheets->loose = take(&next, 2 * bits);
    window->spare = take(&next, 2 * bits);
    window->strips = take(&next, count * sizeof(Strip));
    window->chosen = take(&next, count * sizeof(Strip));
    window->tiles = take(&next, count * sizeof(WindowTile));
    return true;
}

bool window_reserve(Window *window, double diameter, double grid)
{
    const double side = diameter / grid + 2 * BORDER + 1;
    return make_room(window, side * (side / TILE_SIDE + 2));
}

void window_free(Window *window)
{
    free(window->memory);
}

static int64_t node_from(double place, double grid)
{
    return (int64_t)ceil(place / grid);
}

bool window_open(Window *window, Vec3 centre, Area area, double grid)
{
    const int32_t first_column = tile_of(node_from(area.west, grid) - BORDER);
    const int32_t columns = tile_of(node_from(area.east, grid) - 1 + BORDER) + 1 - first_column;
    const int64_t first_row = node_from(area.south, grid) - BORDER;
    const int64_t rows = node_from(area.north, grid) + BORDER - first_row;
    if (!make_room(window, (double)rows * columns)) {
        return false;
    }
    window->centre = centre;
    window->first_column = first_column;
    window->first_row = first_row;
    window->rows = (int32_t)rows;
    window->size = whole_blocks(window->rows * columns);
    window->sheets.columns = columns;

    RowBits *const marks[] = {window->sheets.shaded, window->sheets.touched, window->sheets.rim,
                              window->sheets.loose, window->spare};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        memset(marks[i], 0, (size_t)(window->size + columns) * sizeof(RowBits));
    }
    memset(window->tiles, 0, (size_t)((rows / TILE_SIDE + 2) * columns) * sizeof(WindowTile));
    return true;
}

void window_mark(const Window *window, Area area, Band band, double grid, RowBits *marks)
{
    /* Places are in nodes from the window's corner, which keeps them positive. */
    const double per_metre = 1.0 / grid;
    const double corner = (double)window->first_column * TILE_SIDE;
    const double west = area.west * per_metre - corner;
    const double east = area.east * per_metre - corner;
    const double middle = window->centre.x * per_metre - corner;
    const double middle_row = window->centre.y * per_metre - (double)window->first_row;
    const double reach = band.half_width * per_metre;
    for (int32_t row = BORDER; row < window->rows - BORDER; row++) {
        const double at = middle + (row - middle_row) * band.lean;
        const int32_t last = (int32_t)clamp(at + reach, west, east);
        const int32_t first = (int32_t)clamp(at - reach, west, east);
        RowBits *line = marks + row * window->sheets.columns;
        for (int32_t column = first / TILE_SIDE; column <= last / TILE_SIDE; column++) {
            line[column] = UINT16_MAX;
        }
        line[first / TILE_SIDE] &= (RowBits)(UINT16_MAX << (first % TILE_SIDE));
        line[last / TILE_SIDE] &= (RowBits)(UINT16_MAX >> (TILE_SIDE - 1 - last % TILE_SIDE));
    }
}

/* Appends the marked strips in some rows of one tile. */
static Strip *list_tile(Ground *ground, const RowBits *marks, bool create, strand_tile at,
                        Strip *strip)
{
    const Window *window = &ground->window;
    const int32_t columns = window->sheets.columns;
    const int32_t column = at.column - window->first_column;
    const int32_t shift = (int32_t)((int64_t)at.row * TILE_SIDE - window->first_row);
    const int32_t end = window->rows - shift < TILE_SIDE ? window->rows - shift : TILE_SIDE;
    const int32_t first = shift < 0 ? -shift : 0;
    int32_t row = first;
    while (row < end && !marks[(row + shift) * columns + column]) {
        row++;
    }
    WindowTile *slot = &window->tiles[(at.row - tile_of(window->first_row)) * columns + column];
    if (row < end && !slot->settled) {
        slot->tile = ground_claim_tile(ground, at, create);
        slot->settled = slot->tile || create;
        for (int32_t i = first; slot->tile && i < end; i++) {
            tile_prefetch_level(&slot->tile->data, i);
        }
    }
    if (row == end || !slot->tile) {
        return strip;
    }
    Tile *tile = slot->tile;
    const double grid = ground->grid;
    const float x = (float)((double)at.column * TILE_SIDE * grid - window->centre.x);
    const double y = (double)at.row * TILE_SIDE * grid - window->centre.y;
    const float datum = (float)(tile->data.datum - window->centre.z);
    for (; row < end; row++) {
        const int32_t index = (row + shift) * columns + column;
        const RowBits nodes = marks[index] & tile->soft[row];
        *strip = (Strip){tile, row, index, x, (float)(y + row * grid), datum, .nodes = nodes};
        strip += nodes != 0;
    }
    return strip;
}

size_t window_list(Ground *ground, const RowBits *marks, bool create, Strip *strips)
{
    const Window *window = &ground->window;
    const int32_t last_row = tile_of(window->first_row + window->rows - 1);
    Strip *end = strips;
    for (int32_t row = tile_of(window->first_row); row <= last_row; row++) {
        for (int32_t i = 0; i < window->sheets.columns; i++) {
            const strand_tile at = {window->first_column + i, row};
            end = list_tile(ground, marks, create, at, end);
        }
    }
    return (size_t)(end - strips);
}

/* The rows form one long string of bits; the border keeps marks from running round its ends. */
void window_spread(const Window *window, const RowBits *restrict from, RowBits *restrict to)
{
    const ptrdiff_t columns = window->sheets.columns;
    for (int32_t done = 0; done < window->size; done += BLOCK, from += BLOCK, to += BLOCK) {
        for (ptrdiff_t i = 0; i < BLOCK; i++) {
            const RowBits east = (RowBits)(from[i] << 1U | from[i - 1] >> (TILE_SIDE - 1U));
            const RowBits west = (RowBits)(from[i] >> 1U | from[i + 1] << (TILE_SIDE - 1U));
            to[i] = from[i] | east | west | from[i - columns] | from[i + columns];
        }
    }
}

void window_subtract(const Window *window, const RowBits *restrict from,
                     const RowBits *restrict without, RowBits *restrict to)
{
    for (ptrdiff_t block = 0; block < window->size; block += BLOCK) {
        for (ptrdiff_t i = 0; i < BLOCK; i++) {
            to[block + i] = from[block + i] & ~without[block + i];
        }
    }
}
