/* Drawing instruments in points, which become pixels as the items are made. */
#pragma once

#include "show/cast.h"

#include <strand/show.h>

typedef struct Ink {
    float red, green, blue, opacity;
} Ink;

static const Ink ink_figure = {0.96F, 0.97F, 0.98F, 1.0F};
static const Ink ink_label = {0.74F, 0.79F, 0.84F, 1.0F};
static const Ink ink_faint = {1.0F, 1.0F, 1.0F, 0.16F};
static const Ink ink_dim = {1.0F, 1.0F, 1.0F, 0.36F};
static const Ink ink_panel = {0.035F, 0.05F, 0.07F, 0.66F};
static const Ink ink_cyan = {0.35F, 0.82F, 0.95F, 1.0F};
static const Ink ink_green = {0.42F, 0.88F, 0.55F, 1.0F};
static const Ink ink_amber = {1.0F, 0.74F, 0.25F, 1.0F};
static const Ink ink_red = {1.0F, 0.38F, 0.32F, 1.0F};

typedef struct Rect {
    double x, y, width, height;
} Rect;

typedef struct Type {
    strand_font font;
    double size;
    strand_align align;
    Ink ink;
} Type;

typedef struct KnownChannel {
    const char *owner, *quantity; /* compared by address */
    strand_channel channel;
} KnownChannel;

typedef struct Sheet {
    ARRAY(strand_hud_item) items;
    ARRAY(KnownChannel) known;
    const Cast *cast;
    double scale;         /* pixels for each point */
    double width, height; /* points */
    bool failed;          /* Memory ran out. */
} Sheet;

#define MARGIN 14.0 /* points round the picture, and inside a panel */
#define GAP 8.0     /* between panels */
#define ROW 18.0
#define LABEL_SIZE 10.5

typedef struct Words {
    char text[STRAND_NAME_SIZE];
} Words;

/* A name with spaces for its underscores. */
Words words_of(const char *name);

/* Rounded to that many decimals, whatever the locale, and never "-0". */
Words figure_of(double value, int decimals);

void sheet_free(Sheet *sheet);

/* Both strings must last as long as the sheet. */
strand_channel sheet_channel(Sheet *sheet, const char *owner, const char *quantity);
double sheet_read(Sheet *sheet, const char *owner, const char *quantity);

/* The label of the channel's present value, or "". */
const char *sheet_label(Sheet *sheet, const char *owner, const char *quantity);

void sheet_box(Sheet *sheet, Rect rect, double radius, Ink ink);
void sheet_panel(Sheet *sheet, Rect rect);
void sheet_inset(Sheet *sheet, Rect rect, strand_view view);
void sheet_line(Sheet *sheet, Rect span, double thickness, Ink ink);
void sheet_arc(Sheet *sheet, double x, double y, double radius, double thickness, double start,
               double sweep, Ink ink);
void sheet_text(Sheet *sheet, double x, double y, Type type, const char *text);

/* A track, filled between two shares of its width. */
void sheet_bar(Sheet *sheet, Rect rect, double from, double to, Ink ink);

/* A label at the row's left, and a figure with its unit at its right. `row.y` is the baseline. */
void sheet_reading(Sheet *sheet, Rect row, const char *label, Words figure, const char *unit);

static inline Type label_type(strand_align align, Ink ink)
{
    return (Type){STRAND_FONT_LABEL, LABEL_SIZE, align, ink};
}
