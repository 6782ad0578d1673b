/* The small dense problem of clutches and brakes: minimize ½ xᵀ A x - bᵀ x within a box. */
#pragma once

#include <stdint.h>

typedef struct BoundedRow {
    double target; /* b */
    double lower, upper;
    double least_pivot; /* a positive bound, below which only rounding takes A */
    double value;       /* the result, x */
    int held;           /* -1 or 1 at a bound, else 0 */
} BoundedRow;

/* The arrays have room for `count` items, or its square. */
typedef struct BoundedProblem {
    int32_t count;
    double *matrix; /* A: symmetric and positive definite */
    BoundedRow *rows;
    double *factor, *move;
    int32_t *free_rows;
} BoundedProblem;

/* An active-set method: it ends at the exact minimum, whatever A's condition. */
void bounded_solve(const BoundedProblem *problem);
