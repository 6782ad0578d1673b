#include "report/embed.h"

#include <jpeglib.h>
#include <setjmp.h>
#include <stdlib.h>

typedef struct JpegWriter {
    struct jpeg_compress_struct jpeg; /* First, so that libjpeg's pointer is the writer's. */
    struct jpeg_error_mgr errors;
    jmp_buf escape;
} JpegWriter;

static void leave(j_common_ptr jpeg)
{
    longjmp(((JpegWriter *)jpeg)->escape, 1);
}

static bool compress(JpegWriter *writer, const Picture *picture, FILE *out)
{
    enum { QUALITY = 86 };
    struct jpeg_compress_struct *jpeg = &writer->jpeg;
    if (setjmp(writer->escape)) {
        return false;
    }
    jpeg_create_compress(jpeg);
    jpeg_stdio_dest(jpeg, out);
    jpeg->image_width = (JDIMENSION)picture->width;
    jpeg->image_height = (JDIMENSION)picture->height;
    jpeg->input_components = 4;
    jpeg->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, QUALITY, TRUE);
    jpeg_start_compress(jpeg, TRUE);
    while (jpeg->next_scanline < jpeg->image_height) {
        JSAMPROW row = picture->pixels + (size_t)jpeg->next_scanline * jpeg->image_width * 4;
        jpeg_write_scanlines(jpeg, &row, 1);
    }
    jpeg_finish_compress(jpeg);
    return true;
}

static void write_base64(const unsigned char *bytes, size_t size, FILE *out)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        unsigned group = 0;
        for (size_t i = at; i < at + 3; i++) {
            group = group << 8U | (i < size ? bytes[i] : 0U);
        }
        for (unsigned i = 0; i < 4; i++) {
            (void)fputc(at + i <= size ? digits[(group >> (18 - 6 * i)) % 64] : '=', out);
        }
    }
}

Status embed_picture(const Picture *picture, FILE *out, Error *error)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&bytes, &size);
    if (!memory) {
        return NO_MEMORY(error);
    }
    JpegWriter writer = {0};
    writer.jpeg.err = jpeg_std_error(&writer.errors);
    writer.errors.error_exit = leave;
    const bool compressed = compress(&writer, picture, memory);
    jpeg_destroy_compress(&writer.jpeg);
    const bool whole = fclose(memory) == 0 && compressed;
    if (whole) {
        (void)fputs("data:image/jpeg;base64,", out);
        write_base64((const unsigned char *)bytes, size, out);
    }
    free(bytes);
    return whole ? STRAND_OK : NO_MEMORY(error);
}
