/* The force of a spring, a damper or both, between two points. */
#pragma once

#include "base/table.h"
#include "vehicle/format/reader.h"

/* Force over length and rate. `forces` has a row for each rate. */
typedef struct ForceMap {
    const double *lengths, *rates, *forces;
    size_t length_count, rate_count;
} ForceMap;

/* A capped, damped spring that acts only beyond a limit: of a length, or of an angle. */
typedef struct Stop {
    double limit;
    double stiffness, damping;
    double cap; /* 0 for no stop */
} Stop;

/* The sum of its terms; one that is all zeros adds nothing. */
typedef struct StrutLaw {
    double preload;
    double free_length;
    double stiffness;
    Table spring_curve; /* tension over extension */
    double damping;
    double compression_degressivity, expansion_degressivity; /* s/m */
    Table damper_curve;                                      /* tension over rate */
    ForceMap map;
    bool has_stops; /* Chrono's default rubber stops, beyond these lengths: */
    double min_length, max_length;
    Stop rebound_stop;
} StrutLaw;

/* N, positive when it pushes the ends apart. `law` is a StrutLaw. */
double strut_force(const void *law, double length, double rate);

/* How hard the stop pushes back. It never pulls. */
double stop_force(const Stop *stop, double position, double rate);

/* From the keys of a "Spring" or a "Shock". */
StrutLaw strut_law_read(Node strut);
