/* The generated textures of ground, things and sea. All of them repeat. */
#pragma once

#include "render/gl.h"

/* view.glsl says what they hold. */
typedef struct Surfaces {
    GLuint noise, patterns;
} Surfaces;

Status surfaces_create(Surfaces *surfaces, Gpu *gpu, int size, Error *error);
