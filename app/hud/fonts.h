/* The HUD's fonts. Each glyph is drawn by FreeType at its size in pixels, once, into an atlas. */
#pragma once

#include "render/gl.h"

#include <strand/show.h>

enum { FONT_COUNT = STRAND_FONT_BOLD + 1, ATLAS_SIZE = 2048, GLYPH_SLOTS = 4096 };

/* In pixels. */
typedef struct Glyph {
    uint64_t key; /* of font, size and character; 0 in a free slot */
    int x, y;     /* in the atlas */
    int width, height;
    int left, top; /* from the pen to its top left corner, upward */
    float advance;
} Glyph;

typedef struct Fonts {
    struct FT_LibraryRec_ *library;
    struct FT_FaceRec_ *faces[FONT_COUNT];
    GLuint atlas;
    Glyph glyphs[GLYPH_SLOTS]; /* a hash table */
    int glyph_count;
    int shelf_x, shelf_y, shelf_height; /* where the next glyph goes */
    bool full;                          /* Some glyph has found no room. */
} Fonts;

Status fonts_create(Fonts *fonts, Gpu *gpu, Error *error);
void fonts_free(Fonts *fonts);

/* Empties the atlas. */
void fonts_forget(Fonts *fonts);

/* The glyph of the UTF-8 character at `*text`, which moves on to the next. */
Glyph fonts_next(Fonts *fonts, int font, float size, const char **text);
