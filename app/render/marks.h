/* Paths that are drawn into maps, for other shaders to read: treads on the ground, and wakes. */
#pragma once

#include "render/pass.h"

/* A stretch of a path as the shaders read it, in metres from the eye. */
typedef struct Stretch {
    Float4 ends;  /* from x, from y, to x, to y */
    Float4 sides; /* to the left edge at each end, mitred with its neighbours */
    Float4 looks; /* along, width, strength, age */
} Stretch;

typedef struct Marks {
    GLuint vertex_array, buffer;
    Target treads;
    Vec3 tread_center;
    ARRAY(Stretch) stretches;
} Marks;

void marks_create(Marks *marks, Gpu *gpu, const Detail *detail);
void marks_free(Marks *marks);

/* Prints the treads before the pass's camera into `treads`, as seen from above. */
void marks_print_treads(Marks *marks, const Pass *pass);

/* For terrain.glsl: the map's centre from the pass's eye, and 1 over its span. */
Float4 marks_tread_map(const Marks *marks, const Pass *pass);

/* Draws the wakes' foam into `target` as the pass sees it. */
void marks_draw_wakes(Marks *marks, const Pass *pass, Target *target);
