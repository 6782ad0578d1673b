/* The generated textures of ground, things and sea. All of them repeat. */
#pragma once

#include "render/gl.h"

/* Makes them and binds them to UNIT_NOISE and UNIT_SURFACES. view.glsl says what they hold. */
Status surfaces_create(Gpu *gpu, int size, Error *error);
