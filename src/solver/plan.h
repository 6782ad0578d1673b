/* How the matrix [M Jᵀ; J -ε] of each mechanism is laid out and eliminated.
 *
 * A node is a block, or a run of rows between the same blocks. Its part of the upper triangle is a
 * list of tiles: one with itself, and then one with each later node that it touches. A tile has a
 * line for each of the node's unknowns and a lane for each of the other node's. Mechanisms are
 * solved one after the other in the same lines, which so stay in the cache.
 */
#pragma once

#include "base/array.h"
#include "solver/solver.h"

enum { LANES = 8 };

typedef struct Line {
    _Alignas(64) double lane[LANES];
} Line;

/* Indices of nodes and lines count from the start of their mechanism. */
typedef struct Node {
    int32_t size;
    int32_t line;
    int32_t neighbour_count;
    int32_t first_neighbour;
    int32_t first_target;
    int32_t block; /* or -1 for rows */
} Node;

/* The tile of two neighbours of a node, which its elimination changes. They are listed for each
 * neighbour j, for each neighbour i up to j. */
typedef struct Target {
    int32_t line, line_count;
} Target;

typedef struct Term {
    int32_t node;          /* of the block */
    int32_t size;          /* of the block */
    int32_t place, stride; /* of the Jacobian, in doubles from the first line */
} Term;

typedef struct Row {
    int32_t index; /* the caller's */
    int32_t node, lane;
    int32_t term_count;
} Row;

typedef struct Block {
    int32_t node, size;
    Line mobility; /* the inverses of the diagonal */
    Line mass[SOLVER_BLOCK_SIZE];
} Block;

typedef struct Span {
    int32_t first, count;
} Span;

/* The bounded rows are its last rows. They fill its last nodes, which are never eliminated. */
typedef struct Mechanism {
    Span nodes, blocks, rows;
    int32_t first_term;
    int32_t pivot_count, bounded_count, line_count;
} Mechanism;

/* It names nothing of the caller's, so that mechanisms of one kind can share it. */
typedef struct Plan {
    ARRAY(Mechanism) mechanisms;
    ARRAY(Node) nodes;
    ARRAY(int32_t) neighbours;
    ARRAY(Target) targets;
    ARRAY(Term) terms;
    ARRAY(Row) rows;
    Block *blocks;
    int32_t block_count;
    void *block_memory;
    size_t operations;
} Plan;

typedef struct Motion {
    const double *impulse;
    double *velocity;
} Motion;

/* Where the caller keeps the numbers of each of a plan's blocks and terms. */
typedef struct Sources {
    ARRAY(Motion) motions;
    ARRAY(const double *) jacobians;
} Sources;

/* False when memory runs out. Both are to be released either way. */
bool plan_make(Plan *plan, Sources *sources, const SolverBlock *blocks, size_t block_count,
               const SolverRow *rows, size_t row_count);
void plan_release(Plan *plan);
void sources_release(Sources *sources);

/* Calls `note` with each range of its memory. */
void plan_list_memory(const Plan *plan, MemoryNote *note, void *context);

/* To the last bit. */
bool plans_equal(const Plan *a, const Plan *b);

/* The first place for lines in memory that has one line to spare. */
static inline void *lines_align(void *memory)
{
    return (char *)memory + (sizeof(Line) - (uintptr_t)memory % sizeof(Line));
}
