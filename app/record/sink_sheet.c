/* --contact-sheet: each scene's start, middle and end in one labelled picture. */
#include "base/file.h"
#include "base/text.h"
#include "base/vec.h"
#include "record/storyboard.h"

#include <SDL3/SDL_stdinc.h>
#include <ft2build.h>
#include <string.h>
#include FT_FREETYPE_H

/* Pixels. */
enum { GAP = 4, BORDER = 12, NAME_SIZE = 20, NAME_LINE = 28, TIME_SIZE = 14, TIME_LINE = 20 };

static const uint8_t PAPER = 24;
static const uint8_t INK[] = {235, 235, 235};
static const uint8_t PALE_INK[] = {165, 170, 175};
static const uint8_t WARNING_INK[] = {255, 170, 60};

typedef struct SheetSink {
    const char *path;
    FT_Library library;
    FT_Face face;
    Picture sheet;
} SheetSink;

typedef struct Pen {
    int x, y;  /* on the base line */
    int limit; /* Nothing is written from this x on. */
    unsigned size;
    const uint8_t *ink;
} Pen;

static uint8_t *pixel_at(const Picture *picture, int x, int y)
{
    return picture->pixels + ((size_t)y * (size_t)picture->width + (size_t)x) * 4;
}

static void stamp_glyph(const Picture *sheet, FT_GlyphSlot glyph, const Pen *pen)
{
    const FT_Bitmap *bitmap = &glyph->bitmap;
    for (int row = 0; row < (int)bitmap->rows; row++) {
        for (int column = 0; column < (int)bitmap->width; column++) {
            const int x = pen->x + glyph->bitmap_left + column;
            const int y = pen->y - glyph->bitmap_top + row;
            if (x < 0 || x >= pen->limit || y < 0 || y >= sheet->height) {
                continue;
            }
            const double cover = bitmap->buffer[row * bitmap->pitch + column] / 255.0;
            uint8_t *pixel = pixel_at(sheet, x, y);
            for (int i = 0; i < 3; i++) {
                pixel[i] = (uint8_t)lround(lerp(pixel[i], pen->ink[i], cover));
            }
        }
    }
}

static void write_text(SheetSink *sink, Pen *pen, const char *text)
{
    (void)FT_Set_Pixel_Sizes(sink->face, 0, pen->size);
    while (*text) {
        const uint32_t character = SDL_StepUTF8(&text, NULL);
        if (!FT_Load_Char(sink->face, character < ' ' ? ' ' : character, FT_LOAD_RENDER)) {
            stamp_glyph(&sink->sheet, sink->face->glyph, pen);
            pen->x += (int)(sink->face->glyph->advance.x / 64);
        }
    }
}

static void draw_strip(SheetSink *sink, const Session *session, const Strip *strip, int x, int y)
{
    static const char *const moments[] = {"start", "middle", "end"};
    const Storyboard *board = session->storyboard;
    const int pitch = board->width + GAP;
    Pen pen = {x, y + NAME_SIZE, x + MOMENT_COUNT * pitch - GAP, NAME_SIZE, INK};
    write_text(sink, &pen, strip->take.name);
    pen.size = TIME_SIZE;
    pen.ink = WARNING_INK;
    write_text(sink, &pen, strip->take.fell_back ? "   with a fallback" : "");
    for (int i = 0; i < MOMENT_COUNT; i++) {
        const Picture *picture = &strip->stills[i].picture;
        const int left = x + i * pitch;
        for (int row = 0; picture->pixels && row < picture->height; row++) {
            memcpy(pixel_at(&sink->sheet, left, y + NAME_LINE + row), pixel_at(picture, 0, row),
                   (size_t)picture->width * 4);
        }
        char label[STRAND_NAME_SIZE];
        text_format(label, sizeof label, "%s, %.1f s%s", moments[i],
                    (double)strip->stills[i].step * session->step,
                    picture->pixels ? "" : ", not reached");
        pen = (Pen){left, y + NAME_LINE + board->height + TIME_SIZE + 2, left + board->width,
                    TIME_SIZE, PALE_INK};
        write_text(sink, &pen, label);
    }
}

static Status prepare(void *user, Session *session, Error *error)
{
    SheetSink *sink = user;
    if (argument_text(session->arguments, "pipe")) {
        return BAD_INPUT(error, "--contact-sheet: needs the scenes' times beforehand, which --pipe "
                                "leaves open; use --record-inputs, and make it of the replay");
    }
    if (!text_ends_with(argument_text(session->arguments, "contact-sheet"), ".png")) {
        return BAD_INPUT(error, "--contact-sheet: writes a PNG file; name it like sheet.png");
    }
    char font[PATH_SIZE];
    TRY(strand_share_path("strand/fonts/DejaVuSans.ttf", font, sizeof font, error));
    if (FT_Init_FreeType(&sink->library) || FT_New_Face(sink->library, font, 0, &sink->face)) {
        return FAIL(error, STRAND_RUN_FAILED, "%s: cannot be read; install strand again", font);
    }
    return storyboard_open(session, true, error);
}

static Status begin(void *user, Session *session, const char *path, Error *error)
{
    ((SheetSink *)user)->path = path;
    return storyboard_follow(session, error);
}

static Status step(void *user, Session *session, Error *error)
{
    (void)user;
    return storyboard_follow(session, error);
}

/* Scenes go from left to right in as many columns as keep the sheet about square. */
static Status end(void *user, Session *session, Error *error)
{
    SheetSink *sink = user;
    const Storyboard *board = session->storyboard;
    const int count = (int)board->strips.count;
    const int width = MOMENT_COUNT * (board->width + GAP) - GAP + BORDER;
    const int height = NAME_LINE + board->height + TIME_LINE + GAP;
    const int columns = (int)greater(1, round(sqrt((double)count * height / width)));
    const int rows = (count + columns - 1) / columns;
    TRY(picture_resize(&sink->sheet, BORDER + columns * width, BORDER + rows * height, error));
    memset(sink->sheet.pixels, PAPER, (size_t)sink->sheet.width * (size_t)sink->sheet.height * 4);
    for (int i = 0; i < count; i++) {
        draw_strip(sink, session, &board->strips.items[i], BORDER + i % columns * width,
                   BORDER / 2 + i / columns * height);
    }
    return picture_write_png(&sink->sheet, sink->path, error);
}

static void release(void *user)
{
    SheetSink *sink = user;
    picture_free(&sink->sheet);
    if (sink->library) {
        FT_Done_FreeType(sink->library);
    }
}

const SinkType sheet_sink = {.option = "contact-sheet",
                             .size = sizeof(SheetSink),
                             .prepare = prepare,
                             .begin = begin,
                             .step = step,
                             .end = end,
                             .release = release};
