/* Drops, clods, dust, mist and bubbles. */
#pragma once

#include "base/random.h"
#include "show/cast.h"

#include <strand/show.h>

enum { MOST_PARTICLES = 6000 };

typedef struct Particle {
    strand_particle_kind kind;
    Vec3 position, velocity;
    Vec3 color;
    double diameter;  /* m, at birth */
    double opacity;   /* at its densest */
    double age, life; /* s */
    double limit;     /* m: the height at which it lands, or at which a bubble bursts */
} Particle;

typedef struct Spray {
    Random random;
    double density; /* the share of all particles that the quality shows */
    size_t count;
    Particle particles[MOST_PARTICLES];
    strand_particle shown[MOST_PARTICLES];
} Spray;

void spray_update(Spray *spray, const Cast *cast);

/* A whole number whose mean is `expected`. */
static inline int random_count(Random *random, double expected)
{
    return (int)lesser(expected + random_between(random, 0, 1), MOST_PARTICLES);
}
