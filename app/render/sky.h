/* The sky, and the light that it gives. */
#pragma once

#include "render/pass.h"

typedef struct Sky {
    GLuint table, clouds;
    Vec3 sun, moon; /* for which the table and the uniforms were made */
    Vec3 ambient[4], zenith, horizon[3];
} Sky;

void sky_create(Sky *sky, Gpu *gpu, const Detail *detail, GLuint noise);

/* Follows the time of day, and writes the uniforms of sun, moon, sky and wind. */
void sky_update(Sky *sky, const strand_world *world, Uniforms *uniforms);

/* Fills what the pass has left empty. */
void sky_draw(const Pass *pass);
