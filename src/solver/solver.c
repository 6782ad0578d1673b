#include "solver/solver.h"

#include "solver/bounded.h"
#include "solver/kernel.h"

#include <stdlib.h>

struct Solver {
    const Plan *plan; /* its own, or a borrowed one */
    Plan own_plan;
    Sources sources;
    const Kernel *kernel;
    size_t most_lines, most_nodes, most_bounded; /* of any one mechanism */
};

typedef struct Scratch {
    Workspace work;
    BoundedProblem bounded;
} Scratch;

static const Kernel *kernel_for(CpuLevel level)
{
#if CPU_HAS_VECTORS
    if (level != CPU_SCALAR) {
        return level == CPU_AVX512 ? &kernel_avx512 : &kernel_avx2;
    }
#endif
    (void)level;
    return &kernel_scalar;
}

static size_t at_least(size_t size, int32_t wanted)
{
    return size > (size_t)wanted ? size : (size_t)wanted;
}

Status solver_create(const SolverBlock *blocks, size_t block_count, const SolverRow *rows,
                     size_t row_count, CpuLevel level, Solver **solver, Error *error)
{
    Solver *made = calloc(1, sizeof *made);
    if (!made ||
        !plan_make(&made->own_plan, &made->sources, blocks, block_count, rows, row_count)) {
        solver_destroy(made);
        return NO_MEMORY(error);
    }
    made->plan = &made->own_plan;
    made->kernel = kernel_for(level);
    for (size_t i = 0; i < made->plan->mechanisms.count; i++) {
        const Mechanism *mechanism = &made->plan->mechanisms.items[i];
        made->most_lines = at_least(made->most_lines, mechanism->line_count);
        made->most_nodes = at_least(made->most_nodes, mechanism->nodes.count);
        made->most_bounded = at_least(made->most_bounded, mechanism->bounded_count);
    }
    *solver = made;
    return STRAND_OK;
}

void solver_destroy(Solver *solver)
{
    if (!solver) {
        return;
    }
    plan_release(&solver->own_plan);
    sources_release(&solver->sources);
    free(solver);
}

size_t solver_operations(const Solver *solver)
{
    return solver->plan->operations;
}

size_t solver_scratch_size(const Solver *solver)
{
    const size_t bounded = solver->most_bounded;
    return sizeof(Line) * (1 + 4 * solver->most_nodes + solver->most_lines) +
           bounded * (sizeof(double) * (2 * bounded + 1) + sizeof(BoundedRow) + sizeof(int32_t));
}

static Scratch divide_scratch(const Solver *solver, void *memory)
{
    const size_t nodes = solver->most_nodes;
    const size_t bounded = solver->most_bounded;
    Line *lines = lines_align(memory);
    double *numbers = (void *)(lines + 4 * nodes + solver->most_lines);
    BoundedRow *rows = (void *)(numbers + bounded * (2 * bounded + 1));
    return (Scratch){.work = {.unknowns = lines,
                              .pivots = lines + nodes,
                              .guesses = lines + 2 * nodes,
                              .mobility = lines + 3 * nodes,
                              .tiles = lines + 4 * nodes},
                     .bounded = {.move = numbers,
                                 .matrix = numbers + bounded,
                                 .factor = numbers + bounded * (bounded + 1),
                                 .rows = rows,
                                 .free_rows = (void *)(rows + bounded)}};
}

static void solve_bounded_rows(const Solver *solver, const Mechanism *mechanism,
                               const SolverRowValues *values, Scratch *scratch)
{
    const Workspace *work = &scratch->work;
    const int32_t count = mechanism->bounded_count;
    const Row *rows =
        &solver->plan->rows.items[mechanism->rows.first + mechanism->rows.count - count];
    BoundedProblem *problem = &scratch->bounded;
    problem->count = count;
    for (int32_t i = 0; i < count; i++) {
        const Row *row = &rows[i];
        const Node *node = &solver->plan->nodes.items[mechanism->nodes.first + row->node];
        problem->rows[i] = (BoundedRow){.target = work->unknowns[row->node].lane[row->lane],
                                        .lower = values[row->index].lower,
                                        .upper = values[row->index].upper,
                                        .least_pivot = work->pivots[row->node].lane[row->lane]};
        for (int32_t j = i; j < count; j++) {
            const int32_t line = node->line + (rows[j].node - row->node) * node->size + row->lane;
            problem->matrix[i * count + j] = problem->matrix[j * count + i] =
                -work->tiles[line].lane[rows[j].lane];
        }
    }
    bounded_solve(problem);
    for (int32_t i = 0; i < count; i++) {
        work->unknowns[rows[i].node].lane[rows[i].lane] = -problem->rows[i].value;
    }
}

/* True if the guess is rest, and nothing disturbs it. */
static bool is_idle(const Solver *solver, const Mechanism *mechanism, const SolverRowValues *values)
{
    const Plan *plan = solver->plan;
    for (int32_t i = 0; i < mechanism->blocks.count; i++) {
        const Block *block = &plan->blocks[mechanism->blocks.first + i];
        const Motion motion = solver->sources.motions.items[mechanism->blocks.first + i];
        for (int32_t k = 0; k < block->size; k++) {
            if (motion.impulse[k] != 0.0 || motion.velocity[k] != 0.0) {
                return false;
            }
        }
    }
    for (int32_t i = 0; i < mechanism->rows.count; i++) {
        const SolverRowValues *row = &values[plan->rows.items[mechanism->rows.first + i].index];
        const bool bounded = i >= mechanism->rows.count - mechanism->bounded_count;
        if (row->bias != 0.0 || (bounded && (row->lower > 0.0 || row->upper < 0.0))) {
            return false;
        }
    }
    return true;
}

static void solve_mechanism(const Solver *solver, const Mechanism *mechanism,
                            SolverRowValues *values, Scratch *scratch)
{
    const Plan *plan = solver->plan;
    const Row *rows = &plan->rows.items[mechanism->rows.first];
    if (is_idle(solver, mechanism, values)) {
        for (int32_t i = 0; i < mechanism->rows.count; i++) {
            values[rows[i].index].multiplier = 0.0;
        }
        return;
    }
    solver->kernel->eliminate(plan, mechanism, values, &scratch->work);
    solve_bounded_rows(solver, mechanism, values, scratch);
    solver->kernel->substitute(plan, mechanism, &scratch->work);

    const Line *unknowns = scratch->work.unknowns;
    for (int32_t i = 0; i < mechanism->blocks.count; i++) {
        const Block *block = &plan->blocks[mechanism->blocks.first + i];
        const Motion motion = solver->sources.motions.items[mechanism->blocks.first + i];
        for (int32_t k = 0; k < block->size; k++) {
            motion.velocity[k] += unknowns[block->node].lane[k];
        }
    }
    for (int32_t i = 0; i < mechanism->rows.count; i++) {
        values[rows[i].index].multiplier = -unknowns[rows[i].node].lane[rows[i].lane];
    }
}

void solver_solve(const Solver *solver, SolverRowValues *values, void *scratch, Prefetch upcoming)
{
    Scratch divided = divide_scratch(solver, scratch);
    const size_t targets = solver->plan->targets.count;
    divided.work.sources = &solver->sources;
    divided.work.upcoming = &upcoming;
    divided.work.prefetch_pace = targets ? (upcoming.count + targets - 1) / targets : 0;
    for (size_t i = 0; i < solver->plan->mechanisms.count; i++) {
        solve_mechanism(solver, &solver->plan->mechanisms.items[i], values, &divided);
    }
    prefetch_some(&upcoming, upcoming.count); /* Idle and lone blocks leave it undone. */
}

bool solver_borrow_plan(Solver *solver, const Solver *lender)
{
    if (solver->plan != lender->plan && plans_equal(solver->plan, lender->plan)) {
        plan_release(&solver->own_plan);
        solver->plan = lender->plan;
    }
    return solver->plan == lender->plan;
}

void solver_list_memory(const Solver *solver, MemoryNote *note, void *context)
{
    const Plan *plan = solver->plan;
    const Sources *sources = &solver->sources;
    note(context, solver, sizeof *solver);
    plan_list_memory(&solver->own_plan, note, context);
    note(context, sources->motions.items, sources->motions.count * sizeof(Motion));
    note(context, (const void *)sources->jacobians.items,
         sources->jacobians.count * sizeof(double *));
    for (int32_t i = 0; i < plan->block_count; i++) {
        const size_t size = (size_t)plan->blocks[i].size * sizeof(double);
        note(context, sources->motions.items[i].impulse, size);
        note(context, sources->motions.items[i].velocity, size);
    }
    for (size_t i = 0; i < plan->terms.count; i++) {
        note(context, sources->jacobians.items[i],
             (size_t)plan->terms.items[i].size * sizeof(double));
    }
}
