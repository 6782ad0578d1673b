/* The arithmetic on one mechanism, at each level of vector instructions. */
#pragma once

#include "solver/plan.h"

/* All arrays but `tiles` have a line for each node. */
typedef struct Workspace {
    Line *tiles;
    Line *unknowns; /* the right-hand side, and then the changes of velocity and -λ */
    Line *pivots;   /* the least size of each, and then its inverse */
    Line *guesses;  /* of the velocities */
    Line *mobility;
    const Sources *sources;
    Prefetch *upcoming;
    size_t prefetch_pace; /* lines for each target: bursts would stall the arithmetic */
} Workspace;

typedef struct Kernel {
    /* Leaves the bounded rows' Schur complement in their tiles and unknowns. */
    void (*eliminate)(const Plan *plan, const Mechanism *mechanism, const SolverRowValues *values,
                      const Workspace *work);

    /* From the bounded rows' unknowns to all the others. */
    void (*substitute)(const Plan *plan, const Mechanism *mechanism, const Workspace *work);
} Kernel;

extern const Kernel kernel_scalar, kernel_avx2, kernel_avx512;
