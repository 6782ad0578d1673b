/* Unreal's .r16 and .raw: 16-bit values with the low byte first, from the top row down. The file
 * doesn't say its size. */
#include "ground/file/height_file.h"

#include "base/text.h"

typedef struct Layout {
    uint64_t columns, rows, bytes;
} Layout;

static bool fits(const strand_heightmap_def *def, uint64_t size, uint64_t bytes, Layout *layout)
{
    const uint64_t samples = size / bytes;
    const uint64_t columns = (uint64_t)def->columns;
    const uint64_t rows = (uint64_t)def->rows;
    const uint64_t side = (uint64_t)llround(sqrt((double)samples));
    layout->columns = columns ? columns : rows ? samples / rows : side;
    layout->rows = rows ? rows : columns ? samples / columns : side;
    layout->bytes = bytes;
    return layout->columns * layout->rows * bytes == size;
}

static Status read_rows(HeightFile *file, FILE *stream, uint64_t size, Error *error)
{
    const strand_heightmap_def *def = file->def;
    Layout layout;
    /* Twice a square is never a square, so the size tells 8 bits from 16. */
    const bool may_be_bytes = !def->columns == !def->rows && text_ends_with(def->file, ".raw");
    if (!fits(def, size, 2, &layout) && !(may_be_bytes && fits(def, size, 1, &layout))) {
        return BAD_INPUT(
            error,
            "has %llu bytes, which is no %s of 16-bit values; it is truncated, or needs "
            "the right `columns` and `rows`",
            (unsigned long long)size, def->columns || def->rows ? "such grid" : "square");
    }
    TRY(height_map_allocate(file->map, (int64_t)layout.columns, (int64_t)layout.rows, error));
    file->white = layout.bytes == 2 ? UINT16_MAX : UINT8_MAX;
    notes_add(file->notes, "Assumed %s%s, from the top row down.",
              def->columns || def->rows ? "" : "a square of ",
              layout.bytes == 2 ? "16-bit values with the low byte first" : "8-bit values");
    for (size_t row = 0; row < layout.rows; row++) {
        /* The bytes are read into the row's own memory, and widened from the end. */
        float *heights = height_map_row_from_top(file->map, row);
        const unsigned char *bytes = (const unsigned char *)heights;
        if (fread(heights, layout.bytes, layout.columns, stream) != layout.columns) {
            return BAD_INPUT(error, "cannot be read at row %zu", row);
        }
        for (size_t i = layout.columns; i-- > 0;) {
            heights[i] =
                (float)(layout.bytes == 2 ? bytes[2 * i] + 256 * bytes[2 * i + 1] : bytes[i]);
        }
    }
    return STRAND_OK;
}

Status raw_read_heights(HeightFile *file, Error *error)
{
    FILE *stream = NULL;
    uint64_t size = 0;
    TRY(height_file_open(file->def->file, HEIGHT_FILE_LIMIT, &stream, &size, error));
    const Status status = read_rows(file, stream, size, error);
    fclose(stream);
    return status;
}
