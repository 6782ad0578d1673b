/* TIFF pictures, with GeoTIFF's spacing and units and GDAL's no-data value and scale. */
#include "ground/file/height_file.h"

#include "base/number.h"
#include "base/text.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>
#include <tiffio.h>

#define LARGEST_BLOCK ((tmsize_t)1 << 30U) /* bytes that a strip or a tile may take */

enum {
    TAG_PIXEL_SCALE = 33550,
    TAG_TIE_POINTS = 33922,
    TAG_TRANSFORMATION = 34264,
    TAG_GEO_KEYS = 34735,
    TAG_METADATA = 42112,
    TAG_NO_DATA = 42113,
    KEY_MODEL = 1024,
    KEY_LINEAR_UNIT = 3076,
    KEY_VERTICAL_UNIT = 4099,
    MODEL_GEOGRAPHIC = 2,
    UNIT_FOOT = 9002,
    UNIT_SURVEY_FOOT = 9003,
};

typedef struct Source {
    FILE *stream;
    uint64_t size;
    TIFF *tiff;
    char complaint[200]; /* libtiff's first */
    uint16_t bits, format, bands;
    bool from_bottom;
    double no_data;
    double scale, offset;
} Source;

static tmsize_t on_read(thandle_t source, void *bytes, tmsize_t size)
{
    return (tmsize_t)fread(bytes, 1, (size_t)size, ((Source *)source)->stream);
}

static toff_t on_seek(thandle_t source, toff_t offset, int whence)
{
    FILE *stream = ((Source *)source)->stream;
    const bool moved = offset <= HEIGHT_FILE_LIMIT && fseek(stream, (long)offset, whence) == 0;
    return moved ? (toff_t)ftell(stream) : (toff_t)-1;
}

static toff_t on_size(thandle_t source)
{
    return ((Source *)source)->size;
}

static int on_close(thandle_t source)
{
    (void)source;
    return 0;
}

/* Warnings come without a source, and are dropped. */
static int on_complaint(TIFF *tiff, void *context, const char *module, const char *format,
                        va_list arguments)
{
    (void)tiff;
    (void)module;
    Source *source = context;
    if (source && !source->complaint[0]) {
        vsnprintf(source->complaint, sizeof source->complaint, format, arguments);
    }
    return 1;
}

/* How a tag is handed out depends on whether this libtiff knows it. NULL if it is absent. */
static const void *tag_values(const Source *source, uint32_t tag, TIFFDataType type,
                              uint32_t *count)
{
    const TIFFField *field = TIFFFindField(source->tiff, tag, TIFF_ANY);
    void *values = NULL;
    uint16_t few = 0;
    *count = 0;
    if (!field || TIFFFieldDataType(field) != type) {
        return NULL;
    }
    if (!TIFFFieldPassCount(field)) {
        const bool found = type == TIFF_ASCII && TIFFGetField(source->tiff, tag, &values);
        *count = found ? (uint32_t)strlen(values) : 0;
    } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
        TIFFGetField(source->tiff, tag, count, &values);
    } else if (TIFFGetField(source->tiff, tag, &few, &values)) {
        *count = few;
    }
    return values;
}

/* The number that follows `marker` in a text tag. */
static double tag_number(const Source *source, uint32_t tag, const char *marker, double otherwise)
{
    uint32_t length = 0;
    const char *stored = tag_values(source, tag, TIFF_ASCII, &length);
    char text[4096];
    text_format(text, sizeof text, "%.*s", (int)lesser(length, sizeof text), stored ? stored : "");
    char *start = strstr(text, marker);
    double value = 0.0;
    if (!start) {
        return otherwise;
    }
    start += strlen(marker);
    start += strspn(start, " ");
    start[strcspn(start, "< ")] = '\0';
    return number_parse(start, &value) ? value : otherwise;
}

static unsigned geo_key(const Source *source, unsigned key)
{
    uint32_t count = 0;
    const uint16_t *keys = tag_values(source, TAG_GEO_KEYS, TIFF_SHORT, &count);
    for (uint32_t i = 4; keys && i + 4 <= count; i += 4) {
        if (keys[i] == key && keys[i + 1] == 0) {
            return keys[i + 3];
        }
    }
    return 0;
}

static double unit_length(unsigned unit)
{
    return unit == UNIT_FOOT ? FOOT : unit == UNIT_SURVEY_FOOT ? 1200.0 / 3937.0 : 1.0;
}

static Status read_geography(Source *source, HeightFile *file, Error *error)
{
    uint32_t count = 0;
    double southward = 0.0;
    double top = 0.0;
    const double *values = tag_values(source, TAG_PIXEL_SCALE, TIFF_DOUBLE, &count);
    if (values && count >= 2) {
        file->spacing = values[0];
        southward = values[1];
        values = tag_values(source, TAG_TIE_POINTS, TIFF_DOUBLE, &count);
        top = values && count >= 6 ? values[4] + values[1] * southward : 0.0;
    } else {
        values = tag_values(source, TAG_TRANSFORMATION, TIFF_DOUBLE, &count);
        if (!values || count < 8) {
            const bool is_picture = source->format == SAMPLEFORMAT_UINT && source->bits <= 16;
            file->white = is_picture ? (1U << source->bits) - 1U : 0.0;
            return STRAND_OK;
        }
        if (values[1] != 0.0 || values[4] != 0.0) {
            return BAD_INPUT(error, "is turned against north; warp it so that north is up");
        }
        file->spacing = values[0];
        southward = -values[5];
        top = values[7];
    }
    source->from_bottom = source->from_bottom != (southward < 0.0);
    const double unit = unit_length(geo_key(source, KEY_LINEAR_UNIT));
    file->spacing *= unit;
    file->spacing_y = fabs(southward) * unit;
    if (geo_key(source, KEY_MODEL) == MODEL_GEOGRAPHIC) {
        height_file_from_degrees(file, top - 0.5 * file->map->rows * southward);
    }
    return STRAND_OK;
}

static void read_encoding(Source *source, HeightFile *file)
{
    const unsigned vertical = geo_key(source, KEY_VERTICAL_UNIT);
    const double unit = unit_length(vertical);
    source->scale = unit * tag_number(source, TAG_METADATA, "role=\"scale\">", 1.0);
    source->offset = unit * tag_number(source, TAG_METADATA, "role=\"offset\">", 0.0);
    source->no_data = tag_number(source, TAG_NO_DATA, "", NAN);
    if (source->format == SAMPLEFORMAT_IEEEFP && source->bits == 32 && !isnan(source->no_data)) {
        source->no_data = (float)clamp(source->no_data, -FLT_MAX, FLT_MAX);
    }
    file->unit_known = vertical != 0;
    if (source->scale != 1.0 || source->offset != 0.0) {
        file->white = 0.0;
        notes_add(file->notes, "The file says: height = %g m + %g m x value.", source->offset,
                  source->scale);
    }
}

static Status read_layout(Source *source, HeightFile *file, Error *error)
{
    TIFF *tiff = source->tiff;
    uint32_t columns = 0;
    uint32_t rows = 0;
    uint16_t orientation = 0;
    uint16_t colours = PHOTOMETRIC_MINISBLACK;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &columns);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &rows);
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &colours);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &source->bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &source->format);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &source->bands);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_ORIENTATION, &orientation);
    if (source->bands != 1 || colours > PHOTOMETRIC_MINISBLACK) {
        return BAD_INPUT(error, "has colours or several bands; save the heights as one grey band");
    }
    const unsigned bits = source->bits;
    const bool whole = source->format == SAMPLEFORMAT_UINT || source->format == SAMPLEFORMAT_INT;
    if (!(whole && (bits == 8 || bits == 16 || bits == 32)) &&
        !(source->format == SAMPLEFORMAT_IEEEFP && (bits == 32 || bits == 64))) {
        return BAD_INPUT(error,
                         "has %u-bit samples of a kind that is not read; save integers of 8, "
                         "16 or 32 bits, or floats of 32 or 64",
                         bits);
    }
    if (orientation != ORIENTATION_TOPLEFT && orientation != ORIENTATION_BOTLEFT) {
        return BAD_INPUT(error, "is stored mirrored or turned; save it from the top left corner");
    }
    source->from_bottom = orientation == ORIENTATION_BOTLEFT;
    return height_map_allocate(file->map, columns, rows, error);
}

static double sample_at(const Source *source, const void *block, size_t at)
{
    if (source->format == SAMPLEFORMAT_IEEEFP) {
        return source->bits == 32 ? ((const float *)block)[at] : ((const double *)block)[at];
    }
    const double value = source->bits == 8    ? ((const uint8_t *)block)[at]
                         : source->bits == 16 ? ((const uint16_t *)block)[at]
                                              : ((const uint32_t *)block)[at];
    const double range = (double)((uint64_t)1 << source->bits);
    return source->format == SAMPLEFORMAT_INT && value >= 0.5 * range ? value - range : value;
}

/* A tile, or one row. */
typedef struct Block {
    void *samples;
    uint32_t column, row, columns, rows;
} Block;

static void take_block(const Source *source, const Block *block, const HeightMap *map)
{
    const size_t rows = (size_t)map->rows;
    for (size_t j = 0; j < block->rows && block->row + j < rows; j++) {
        const size_t row = block->row + j;
        float *heights = height_map_row_from_top(map, source->from_bottom ? rows - 1 - row : row);
        for (size_t i = 0; i < block->columns && block->column + i < (size_t)map->columns; i++) {
            const double value = sample_at(source, block->samples, j * block->columns + i);
            const double height = clamp(source->offset + source->scale * value, -1e30, 1e30);
            heights[block->column + i] =
                value == source->no_data || !isfinite(value) ? NAN : (float)height;
        }
    }
}

static Status read_blocks(Source *source, Block *block, const HeightMap *map, Error *error)
{
    TIFF *tiff = source->tiff;
    for (block->row = 0; block->row < (uint32_t)map->rows; block->row += block->rows) {
        for (block->column = 0; block->column < (uint32_t)map->columns;
             block->column += block->columns) {
            source->complaint[0] = '\0';
            if ((TIFFIsTiled(tiff)
                     ? TIFFReadTile(tiff, block->samples, block->column, block->row, 0, 0)
                     : TIFFReadScanline(tiff, block->samples, block->row, 0)) < 0) {
                return BAD_INPUT(error, "is truncated or damaged at row %u: %s",
                                 (unsigned)block->row, source->complaint);
            }
            take_block(source, block, map);
        }
    }
    return STRAND_OK;
}

static Status read_picture(Source *source, HeightFile *file, Error *error)
{
    TRY(read_layout(source, file, error));
    TRY(read_geography(source, file, error));
    read_encoding(source, file);
    Block block = {.columns = (uint32_t)file->map->columns, .rows = 1};
    if (TIFFIsTiled(source->tiff)) {
        TIFFGetField(source->tiff, TIFFTAG_TILEWIDTH, &block.columns);
        TIFFGetField(source->tiff, TIFFTAG_TILELENGTH, &block.rows);
    }
    const double bytes = (double)block.columns * block.rows * source->bits / 8.0;
    if (bytes < 1.0 || bytes > (double)LARGEST_BLOCK) {
        return BAD_INPUT(error, "has tiles of %u x %u samples; save it with smaller ones",
                         (unsigned)block.columns, (unsigned)block.rows);
    }
    block.samples = calloc(1, (size_t)bytes);
    const Status status =
        block.samples ? read_blocks(source, &block, file->map, error) : NO_MEMORY(error);
    free(block.samples);
    return status;
}

Status tiff_read_heights(HeightFile *file, Error *error)
{
    Source source = {0};
    TRY(height_file_open(file->def->file, HEIGHT_FILE_LIMIT, &source.stream, &source.size, error));
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (options) {
        TIFFOpenOptionsSetMaxSingleMemAlloc(options, LARGEST_BLOCK);
        TIFFOpenOptionsSetErrorHandlerExtR(options, on_complaint, &source);
        TIFFOpenOptionsSetWarningHandlerExtR(options, on_complaint, NULL);
        /* Opened for reading, it never calls the function for writing. */
        source.tiff = TIFFClientOpenExt("the file", "rm", &source, on_read, on_read, on_seek,
                                        on_close, on_size, NULL, NULL, options);
        TIFFOpenOptionsFree(options);
    }
    const Status status = source.tiff
                              ? read_picture(&source, file, error)
                              : BAD_INPUT(error, "is truncated or no TIFF: %s", source.complaint);
    if (source.tiff) {
        TIFFClose(source.tiff);
    }
    fclose(source.stream);
    return status;
}
