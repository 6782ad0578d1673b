/* Pictures in memory and in files. */
#pragma once

#include "base/error.h"

/* sRGB and opacity, 4 bytes a pixel, the top row first. Starts as `{0}`. */
typedef struct Picture {
    int width, height;
    uint8_t *pixels;
} Picture;

/* Keeps the memory if the size is the same. */
Status picture_resize(Picture *picture, int width, int height, Error *error);
void picture_free(Picture *picture);

/* Reads a PNG or a JPEG file. */
Status picture_read(const char *path, Picture *picture, Error *error);

/* A failure leaves an earlier file whole. */
Status picture_write_png(const Picture *picture, const char *path, Error *error);
