/* Cascaded shadow maps of the sun or the moon. */
#pragma once

#include "render/pass.h"

typedef struct Shadows {
    GLuint texture, framebuffers[MOST_CASCADES];
    int size;
} Shadows;

/* A sphere round a stretch of the view. */
typedef struct Cascade {
    Vec3 center;
    double radius;
} Cascade;

void shadows_create(Shadows *shadows, Gpu *gpu, int size, int count);

/* Fits cascade number `index` to the view between two distances, and enters it in the view's
 * uniforms. Makes `pass` the light's look at it, with the cleared map as the target. */
Cascade shadows_begin(const Shadows *shadows, Pass *view, int index, double from, double to,
                      Pass *pass);
