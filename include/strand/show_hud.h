/* A show's instruments, as a list of flat shapes and texts. Include <strand/show.h>. */
#ifndef STRAND_SHOW_HUD_H
#define STRAND_SHOW_HUD_H

#include <strand/types.h>

STRAND_BEGIN

struct strand_show;

/* What only the host knows. A negative figure, which is the default, is left out. */
typedef struct strand_hud_def {
    uint32_t size;
    int32_t width, height; /* pixels; the instruments grow with the picture */
    bool instruments;      /* False leaves only insets, help and notice. */
    bool insets;           /* False leaves them out, whatever the director says. */
    double frame_ms, gpu_ms, physics_ms;
    double gpu_load; /* from 0 to 1 */
    double gpu_memory_mb;
    double gpu_celsius;
    const char *help;   /* Lines of "key<TAB>what it does" for a panel in the middle, or NULL. */
    const char *notice; /* One line, such as "Gamepad connected", or NULL. */
    const char *scene;  /* The name of the scene that is playing, or NULL. */
} strand_hud_def;

typedef enum strand_hud_shape {
    STRAND_HUD_BOX = 0, /* From (x, y), `width` by `height`, its corners rounded by `radius`. */
    STRAND_HUD_LINE,    /* From (x, y) to (x + width, y + height), `thickness` wide, ends round. */
    STRAND_HUD_ARC,     /* About (x, y), `thickness` wide about `radius`, its ends square. */
    STRAND_HUD_TEXT,    /* With (x, y) on its baseline, and `height` the font's em size. */
    STRAND_HUD_INSET    /* A box filled with the picture of `view`. */
} strand_hud_shape;

typedef enum strand_font {
    STRAND_FONT_LABEL = 0, /* proportional: DejaVu Sans */
    STRAND_FONT_FIGURES,   /* monospace: Source Code Pro */
    STRAND_FONT_BOLD       /* monospace: Source Code Pro Semibold */
} strand_font;

typedef enum strand_align {
    STRAND_ALIGN_LEFT = 0,
    STRAND_ALIGN_CENTER,
    STRAND_ALIGN_RIGHT
} strand_align;

/* In pixels from the top left corner. Draw the items in their order. */
typedef struct strand_hud_item {
    int32_t shape; /* strand_hud_shape */
    float x, y, width, height;
    float radius, thickness;
    float start, sweep; /* rad, of an arc: clockwise from straight up; the sweep is positive */
    float color[4];     /* sRGB, and opacity that is not multiplied in */
    int32_t font;       /* strand_font */
    int32_t align;      /* strand_align */
    int32_t view;       /* strand_view */
    char text[128];     /* UTF-8 */
} strand_hud_item;

STRAND_API const strand_schema *strand_hud_schema(void);

/* Lays out the instruments of whatever the world holds. The items hold until the next call. */
STRAND_API strand_status strand_show_hud(struct strand_show *show, const strand_hud_def *def,
                                         const strand_hud_item **items, int32_t *count,
                                         strand_error *error);

STRAND_END
#endif
