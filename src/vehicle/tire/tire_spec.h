/* A tyre as its file describes it. */
#pragma once

#include "base/vec.h"
#include "vehicle/format/reader.h"

typedef struct TireLaw TireLaw;

/* The tyre as a spring against flat ground. The terms add. */
typedef struct Carcass {
    double stiffness;           /* N/m; 0 for a rigid tyre */
    double progression;         /* N/m² */
    double damping;             /* N s/m */
    Table curve;                /* N over m; may be empty */
    double bottoming_depth;     /* m: where the rim meets the tread */
    double bottoming_stiffness; /* N/m */
} Carcass;

typedef struct TireSpec {
    double radius; /* unloaded */
    double width;
    double mass;
    Vec3 inertia;
    double visual_width;
    const char *left_mesh, *right_mesh; /* resolved paths, or NULL */
    bool rigid;
    Carcass carcass;
    const TireLaw *law;
    const void *parameters; /* the law's own */
} TireSpec;

/* Reads a file of the type "Tire". All that the spec points at belongs to the reader's arena. */
void tire_spec_read(Node file, TireSpec *spec);

/* m by which that load presses the tyre flat on hard ground. */
double tire_static_deflection(const TireSpec *spec, double load);
