/* A sparse direct solver for the velocities of constrained bodies. It finds v and λ with
 *
 *     M v = f + Jᵀ λ
 *     J v + bias + compliance λ = 0     on every row whose λ is within its bounds,
 *
 * where M is block diagonal. It keeps nothing from one solve to the next but its plan, which
 * depends on the pattern alone.
 */
#pragma once

#include "base/cpu.h"
#include "base/error.h"
#include "base/prefetch.h"

STRAND_BEGIN

enum { SOLVER_BLOCK_SIZE = 6, SOLVER_ROW_TERMS = 3 };

/* A body or a shaft. The solver keeps the pointers and reads through them at each solve. */
typedef struct SolverBlock {
    int size;              /* 1 to SOLVER_BLOCK_SIZE */
    const double *mass;    /* size × size, symmetric and positive definite; read once */
    const double *impulse; /* f */
    double *velocity;      /* a guess, and then the result, whose error scales with the change */
} SolverBlock;

/* Rows that follow each other and name the same blocks are eliminated together. */
typedef struct SolverRow {
    int term_count;
    int32_t blocks[SOLVER_ROW_TERMS];
    const double *jacobians[SOLVER_ROW_TERMS]; /* each as long as its block */
    bool bounded;
} SolverRow;

typedef struct SolverRowValues {
    double bias, compliance;
    double lower, upper; /* of a bounded row's λ */
    double multiplier;   /* the result, λ */
} SolverRowValues;

typedef struct Solver Solver;

Status solver_create(const SolverBlock *blocks, size_t block_count, const SolverRow *rows,
                     size_t row_count, CpuLevel level, Solver **solver, Error *error);
void solver_destroy(Solver *solver);

/* In bytes. Solvers that share their scratch memory keep it in the cache. */
size_t solver_scratch_size(const Solver *solver);

/* `values` has an item for each row. Redundant rows share their load. Nothing is allocated.
 * A solve hardly waits for memory, so it has time to fetch what the caller needs next. */
void solver_solve(const Solver *solver, SolverRowValues *values, void *scratch, Prefetch upcoming);

/* If both have the same pattern and masses, `solver` takes to the plan of `lender`, which so stays
 * in the cache, and the answer is true. It can then solve only while `lender` exists. */
bool solver_borrow_plan(Solver *solver, const Solver *lender);

/* Calls `note` with each range of memory that a solve reads, but for a borrowed plan. */
typedef void MemoryNote(void *context, const void *start, size_t size);
void solver_list_memory(const Solver *solver, MemoryNote *note, void *context);

/* The multiplications of one factorization, padding apart. */
size_t solver_operations(const Solver *solver);

STRAND_END
