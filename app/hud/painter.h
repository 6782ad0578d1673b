/* Paints the HUD's list of shapes, texts and insets over a picture. */
#pragma once

#include "hud/fonts.h"
#include "render/pass.h"

enum { MOST_INSETS = 4 };

/* One rectangle of pixels, as hud.glsl reads it. */
typedef struct HudQuad {
    Float4 bounds; /* left, top, right, bottom */
    Float4 place;  /* the item's x, y, width and height */
    Float4 form;   /* its radius, thickness, start and sweep */
    Float4 color;
    Float4 shape;
} HudQuad;

typedef struct Painter {
    GLuint vertex_array, buffer;
    Fonts fonts;
    ARRAY(HudQuad) quads;
} Painter;

Status painter_create(Painter *painter, Gpu *gpu, Error *error);
void painter_free(Painter *painter);

/* `pictures` are the textures of the list's insets, in their order. */
Status painter_draw(Painter *painter, Gpu *gpu, const Target *target, const strand_hud_item *items,
                    int32_t count, const GLuint pictures[MOST_INSETS], Error *error);
