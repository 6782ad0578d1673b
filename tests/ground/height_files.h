/* Writes one small picture of values in each format of height map. Each function returns the path.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Row by row from the top. */
typedef struct Values {
    int columns, rows;
    double at[40 * 40];
} Values;

/* `colour` is a PNG_COLOR_TYPE. A palette's entries are greys of their own index. */
const char *write_png(const Values *values, int bits, int colour, bool interlaced);
const char *write_png_with_gaps(const Values *values, int bits, int transparent_grey);
const char *write_raw(const Values *values, const char *name, int bits);

/* `header` follows ncols and nrows. */
const char *write_esri(const Values *values, const char *header);

typedef struct TiffStyle {
    int bits, format; /* a SAMPLEFORMAT */
    bool tiled, big_endian;
    double spacing_x, spacing_y, north; /* 0 leaves out the geography */
    uint16_t key, key_value;
    const char *no_data;
} TiffStyle;

const char *write_tiff(const Values *values, TiffStyle style);

/* About the origin. */
const char *write_obj(const Values *values, double spacing, bool y_up);
