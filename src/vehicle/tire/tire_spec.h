/* A tyre as its file describes it. */
#pragma once

#include "base/vec.h"
#include "vehicle/format/reader.h"

typedef struct TireLaw TireLaw;

typedef struct TireSpec {
    double radius; /* unloaded */
    double width;
    double mass;
    Vec3 inertia;
    double visual_width;
    const char *left_mesh, *right_mesh; /* resolved paths, or NULL */
    const TireLaw *law;
    const void *parameters; /* the law's own */
} TireSpec;

/* Reads a file of the type "Tire". All that the spec points at belongs to the reader. */
void tire_spec_read(Node file, TireSpec *spec);
