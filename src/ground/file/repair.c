/* Making a survey's grid fit for driving: no gaps, and square cells. */
#include "ground/file/height_file.h"

#include <stdlib.h>

/* Joins the values on either side of each gap by a straight line. Returns the gaps' number. */
static size_t fill_line(float *values, ptrdiff_t count, ptrdiff_t stride)
{
    size_t gaps = 0;
    for (ptrdiff_t start = 0; start < count; start++) {
        ptrdiff_t end = start;
        while (end < count && !isfinite(values[end * stride])) {
            end++;
        }
        gaps += (size_t)(end - start);
        if (end > start && end - start < count) {
            const double before = values[(start > 0 ? start - 1 : end) * stride];
            const double after = values[(end < count ? end : start - 1) * stride];
            for (ptrdiff_t i = start; i < end; i++) {
                const double share = (double)(i - start + 1) / (double)(end - start + 1);
                values[i * stride] = (float)lerp(before, after, share);
            }
        }
        start = end;
    }
    return gaps;
}

size_t height_map_fill_gaps(HeightMap *map)
{
    size_t gaps = 0;
    bool empty_rows = false;
    for (ptrdiff_t row = 0; row < map->rows; row++) {
        const size_t found = fill_line(map->heights + row * map->columns, map->columns, 1);
        empty_rows = empty_rows || found == (size_t)map->columns;
        gaps += found;
    }
    for (ptrdiff_t column = 0; empty_rows && column < map->columns; column++) {
        fill_line(map->heights + column, map->rows, map->columns);
    }
    return gaps;
}

Status height_map_make_square(HeightMap *map, double spacing_y, Error *error)
{
    const double rows = round((map->rows - 1) * spacing_y / map->spacing) + 1.0;
    HeightMap square = {.spacing = map->spacing};
    TRY(height_map_allocate(&square, map->columns, (int64_t)lesser(rows, 1e15), error));
    for (ptrdiff_t row = 0; row < square.rows; row++) {
        const double at = (double)row * (map->rows - 1) / (square.rows - 1);
        const ptrdiff_t below = (ptrdiff_t)lesser(at, map->rows - 2);
        const float *from = map->heights + below * map->columns;
        for (ptrdiff_t i = 0; i < map->columns; i++) {
            square.heights[row * map->columns + i] =
                (float)lerp(from[i], from[i + map->columns], at - (double)below);
        }
    }
    free(map->heights);
    *map = square;
    return STRAND_OK;
}
