/* Block LDLᵀ. A file that includes this defines `Part`, the doubles of one register, and TARGET.
 * Lanes mix only in `total`, in one fixed order, so every width gives the same bits. */
#pragma once

#include "solver/kernel.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline)) TARGET
#define UNROLLED _Pragma("GCC unroll 8")

/* Each row gives way by this share of what it would on its bodies alone. The matrix is then
 * quasi-definite: any order of pivots works, and redundant rows have one solution. Less would lose
 * more to rounding than it gains. */
static const double regularization = 1e-10;

/* For a row whose Jacobian is all zero. */
static const double least_pivot = 1e-30;

enum { PARTS = sizeof(Line) / sizeof(Part) };

typedef struct Wide {
    Part part[PARTS];
} Wide;

INLINE Wide load(const Line *line)
{
    Wide wide;
    UNROLLED for (int i = 0; i < PARTS; i++)
    {
        wide.part[i] = ((const Part *)line->lane)[i];
    }
    return wide;
}

INLINE void store(Line *line, Wide wide)
{
    UNROLLED for (int i = 0; i < PARTS; i++)
    {
        ((Part *)line->lane)[i] = wide.part[i];
    }
}

INLINE Wide zero(void)
{
    const Wide wide = {0};
    return wide;
}

INLINE Wide scaled(Wide a, double factor)
{
    UNROLLED for (int i = 0; i < PARTS; i++)
    {
        a.part[i] *= factor;
    }
    return a;
}

INLINE Wide less_scaled(Wide a, Wide b, double factor)
{
    UNROLLED for (int i = 0; i < PARTS; i++)
    {
        a.part[i] -= b.part[i] * factor;
    }
    return a;
}

INLINE Wide plus_product(Wide a, Wide b, Wide c)
{
    UNROLLED for (int i = 0; i < PARTS; i++)
    {
        a.part[i] += b.part[i] * c.part[i];
    }
    return a;
}

INLINE double total(Wide wide)
{
    Line line;
    store(&line, wide);
    const double *v = line.lane;
    return ((v[0] + v[4]) + (v[2] + v[6])) + ((v[1] + v[5]) + (v[3] + v[7]));
}

/* Calls `function` with the size as a constant, so that its loops unroll into registers. */
#define WITH_SIZE(size, function, ...) \
    switch (size) {                    \
    case 1:                            \
        function(1, __VA_ARGS__);      \
        break;                         \
    case 2:                            \
        function(2, __VA_ARGS__);      \
        break;                         \
    case 3:                            \
        function(3, __VA_ARGS__);      \
        break;                         \
    case 4:                            \
        function(4, __VA_ARGS__);      \
        break;                         \
    case 5:                            \
        function(5, __VA_ARGS__);      \
        break;                         \
    default:                           \
        function(6, __VA_ARGS__);      \
        break;                         \
    }

INLINE void load_block(int size, const Block *block, Motion motion, const Node *node,
                       const Workspace *work)
{
    Wide momentum = zero();
    UNROLLED for (int k = 0; k < size; k++)
    {
        const Wide mass = load(&block->mass[k]);
        store(&work->tiles[node->line + k], mass);
        momentum = less_scaled(momentum, mass, motion.velocity[k]);
    }
    Line lacking;
    store(&lacking, momentum);
    UNROLLED for (int k = 0; k < size; k++)
    {
        work->unknowns[block->node].lane[k] = motion.impulse[k] + lacking.lane[k];
        work->guesses[block->node].lane[k] = motion.velocity[k];
        work->pivots[block->node].lane[k] = regularization * block->mass[k].lane[k];
    }
    store(&work->mobility[block->node], load(&block->mobility));
}

INLINE void load_term(int size, const Term *term, const double *jacobian, const Workspace *work,
                      double *speed, double *mobility)
{
    double *place = (double *)work->tiles + term->place;
    double along = 0.0;
    double giving = 0.0;
    UNROLLED for (int k = 0; k < size; k++)
    {
        const double entry = jacobian[k];
        place[k * term->stride] = entry;
        along += entry * work->guesses[term->node].lane[k];
        giving += entry * entry * work->mobility[term->node].lane[k];
    }
    *speed += along;
    *mobility += giving;
}

INLINE void load_mechanism(const Plan *plan, const Mechanism *mechanism,
                           const SolverRowValues *values, const Workspace *work)
{
    const Node *nodes = &plan->nodes.items[mechanism->nodes.first];
    memset(work->tiles, 0, sizeof(Line) * (size_t)mechanism->line_count);
    memset(work->unknowns, 0, sizeof(Line) * (size_t)mechanism->nodes.count);
    for (int32_t i = 0; i < mechanism->blocks.count; i++) {
        const Block *block = &plan->blocks[mechanism->blocks.first + i];
        const Motion motion = work->sources->motions.items[mechanism->blocks.first + i];
        WITH_SIZE(block->size, load_block, block, motion, &nodes[block->node], work)
    }
    const Term *term = &plan->terms.items[mechanism->first_term];
    const double *const *jacobian = &work->sources->jacobians.items[mechanism->first_term];
    for (int32_t i = 0; i < mechanism->rows.count; i++) {
        const Row *row = &plan->rows.items[mechanism->rows.first + i];
        double speed = values[row->index].bias;
        double mobility = least_pivot;
        for (int32_t k = 0; k < row->term_count; k++, term++, jacobian++) {
            WITH_SIZE(term->size, load_term, term, *jacobian, work, &speed, &mobility)
        }
        const double give = regularization * mobility + values[row->index].compliance;
        work->tiles[nodes[row->node].line + row->lane].lane[row->lane] = -give;
        work->pivots[row->node].lane[row->lane] = give;
        work->unknowns[row->node].lane[row->lane] = -speed;
    }
}

/* Line k of the node's own tile becomes column k of L, and its unknowns L⁻¹ b. */
INLINE void factor_own_tile(int size, Line *own, double sign, double *pivots, double *unknowns)
{
    double upper[SOLVER_BLOCK_SIZE][SOLVER_BLOCK_SIZE];
    UNROLLED for (int k = 0; k < size; k++)
    {
        UNROLLED for (int c = k; c < size; c++)
        {
            upper[k][c] = own[k].lane[c];
        }
    }
    UNROLLED for (int k = 0; k < size; k++)
    {
        /* Only rounding takes a pivot below its least size. */
        const double pivot = sign * upper[k][k] > pivots[k] ? upper[k][k] : sign * pivots[k];
        const double inverse = 1.0 / pivot;
        pivots[k] = inverse;
        UNROLLED for (int r = k + 1; r < size; r++)
        {
            const double factor = upper[k][r] * inverse;
            own[k].lane[r] = factor;
            unknowns[r] -= factor * unknowns[k];
            UNROLLED for (int c = r; c < size; c++)
            {
                upper[r][c] -= factor * upper[k][c];
            }
        }
    }
}

INLINE void update_target(int size, Line *restrict target, int32_t line_count,
                          const Line *restrict left, const Wide *right)
{
    for (int32_t r = 0; r < line_count; r++) {
        Wide line = load(&target[r]);
        UNROLLED for (int k = 0; k < size; k++)
        {
            line = less_scaled(line, right[k], left[k].lane[r]);
        }
        store(&target[r], line);
    }
}

/* Each tile A with a neighbour becomes Z = L⁻¹ A, and the neighbours' tiles lose Zᵀ D⁻¹ Z. */
INLINE void eliminate_node(int size, const Plan *plan, const Node *node, int32_t index,
                           const Workspace *work)
{
    Line *own = &work->tiles[node->line];
    double *pivots = work->pivots[index].lane;
    double *unknowns = work->unknowns[index].lane;
    factor_own_tile(size, own, node->block >= 0 ? 1.0 : -1.0, pivots, unknowns);

    const int32_t *neighbours = &plan->neighbours.items[node->first_neighbour];
    const Target *target = &plan->targets.items[node->first_target];
    for (int32_t j = 0; j < node->neighbour_count; j++) {
        Line *tile = own + (j + 1) * size;
        Wide right[SOLVER_BLOCK_SIZE];
        UNROLLED for (int r = 0; r < size; r++)
        {
            right[r] = load(&tile[r]);
            UNROLLED for (int k = 0; k < r; k++)
            {
                right[r] = less_scaled(right[r], right[k], own[k].lane[r]);
            }
            store(&tile[r], right[r]);
        }
        Wide others = load(&work->unknowns[neighbours[j]]);
        UNROLLED for (int k = 0; k < size; k++)
        {
            right[k] = scaled(right[k], pivots[k]);
            others = less_scaled(others, right[k], unknowns[k]);
        }
        store(&work->unknowns[neighbours[j]], others);
        for (int32_t i = 0; i <= j; i++, target++) {
            prefetch_some(work->upcoming, work->prefetch_pace);
            update_target(size, &work->tiles[target->line], target->line_count,
                          own + (i + 1) * size, right);
        }
    }
}

INLINE void substitute_node(int size, const Plan *plan, const Node *node, int32_t index,
                            const Workspace *work)
{
    const Line *own = &work->tiles[node->line];
    const int32_t *neighbours = &plan->neighbours.items[node->first_neighbour];
    Wide sums[SOLVER_BLOCK_SIZE];
    UNROLLED for (int k = 0; k < size; k++)
    {
        sums[k] = zero();
    }
    for (int32_t j = node->neighbour_count - 1; j >= 0; j--) {
        const Wide known = load(&work->unknowns[neighbours[j]]);
        UNROLLED for (int k = 0; k < size; k++)
        {
            sums[k] = plus_product(sums[k], load(&own[(j + 1) * size + k]), known);
        }
    }
    double *unknowns = work->unknowns[index].lane;
    UNROLLED for (int k = size - 1; k >= 0; k--)
    {
        double value = (unknowns[k] - total(sums[k])) * work->pivots[index].lane[k];
        UNROLLED for (int r = size - 1; r > k; r--)
        {
            value -= own[k].lane[r] * unknowns[r];
        }
        unknowns[k] = value;
    }
}

static TARGET void eliminate(const Plan *plan, const Mechanism *mechanism,
                             const SolverRowValues *values, const Workspace *work)
{
    load_mechanism(plan, mechanism, values, work);
    for (int32_t i = 0; i < mechanism->pivot_count; i++) {
        const Node *node = &plan->nodes.items[mechanism->nodes.first + i];
        WITH_SIZE(node->size, eliminate_node, plan, node, i, work)
    }
}

static TARGET void substitute(const Plan *plan, const Mechanism *mechanism, const Workspace *work)
{
    for (int32_t i = mechanism->pivot_count - 1; i >= 0; i--) {
        const Node *node = &plan->nodes.items[mechanism->nodes.first + i];
        WITH_SIZE(node->size, substitute_node, plan, node, i, work)
    }
}
