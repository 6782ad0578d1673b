#include "solver/solver.h"

#include "solver/bounded.h"
#include "solver/kernel.h"

#include <stdlib.h>

struct Solver {
    Plan plan;
    const Kernel *kernel;
    Workspace work;
    void *work_memory;
    BoundedProblem bounded;
};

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

static bool allocate_room(Solver *solver)
{
    size_t lines = 0;
    size_t nodes = 0;
    size_t bounded = 1;
    for (size_t i = 0; i < solver->plan.mechanisms.count; i++) {
        const Mechanism *mechanism = &solver->plan.mechanisms.items[i];
        lines = at_least(lines, mechanism->line_count);
        nodes = at_least(nodes, mechanism->nodes.count);
        bounded = at_least(bounded, mechanism->bounded_count);
    }
    Line *room = lines_allocate(sizeof(Line) * (4 * nodes + lines), &solver->work_memory);
    if (!room) {
        return false;
    }
    solver->work = (Workspace){.unknowns = room,
                               .pivots = room + nodes,
                               .guesses = room + 2 * nodes,
                               .mobility = room + 3 * nodes,
                               .tiles = room + 4 * nodes};
    BoundedProblem *problem = &solver->bounded;
    problem->matrix = calloc(bounded * bounded, sizeof *problem->matrix);
    problem->factor = calloc(bounded * bounded, sizeof *problem->factor);
    problem->move = calloc(bounded, sizeof *problem->move);
    problem->rows = calloc(bounded, sizeof *problem->rows);
    problem->free_rows = calloc(bounded, sizeof *problem->free_rows);
    return problem->matrix && problem->factor && problem->move && problem->rows &&
           problem->free_rows;
}

Status solver_create(const SolverBlock *blocks, size_t block_count, const SolverRow *rows,
                     size_t row_count, CpuLevel level, Solver **solver, Error *error)
{
    Solver *made = calloc(1, sizeof *made);
    if (!made || !plan_make(&made->plan, blocks, block_count, rows, row_count) ||
        !allocate_room(made)) {
        solver_destroy(made);
        return NO_MEMORY(error);
    }
    made->kernel = kernel_for(level);
    *solver = made;
    return STRAND_OK;
}

void solver_destroy(Solver *solver)
{
    if (!solver) {
        return;
    }
    plan_release(&solver->plan);
    free(solver->work_memory);
    free(solver->bounded.matrix);
    free(solver->bounded.factor);
    free(solver->bounded.move);
    free(solver->bounded.rows);
    free(solver->bounded.free_rows);
    free(solver);
}

size_t solver_operations(const Solver *solver)
{
    return solver->plan.operations;
}

static void solve_bounded_rows(Solver *solver, const Mechanism *mechanism,
                               const SolverRowValues *values)
{
    const Workspace *work = &solver->work;
    const int32_t count = mechanism->bounded_count;
    const Row *rows =
        &solver->plan.rows.items[mechanism->rows.first + mechanism->rows.count - count];
    BoundedProblem *problem = &solver->bounded;
    problem->count = count;
    for (int32_t i = 0; i < count; i++) {
        const Row *row = &rows[i];
        const Node *node = &solver->plan.nodes.items[mechanism->nodes.first + row->node];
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
static bool is_idle(const Plan *plan, const Mechanism *mechanism, const SolverRowValues *values)
{
    for (int32_t i = 0; i < mechanism->blocks.count; i++) {
        const Block *block = &plan->blocks[mechanism->blocks.first + i];
        for (int32_t k = 0; k < block->size; k++) {
            if (block->impulse[k] != 0.0 || block->velocity[k] != 0.0) {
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

static void solve_mechanism(Solver *solver, const Mechanism *mechanism, SolverRowValues *values)
{
    const Plan *plan = &solver->plan;
    const Row *rows = &plan->rows.items[mechanism->rows.first];
    if (is_idle(plan, mechanism, values)) {
        for (int32_t i = 0; i < mechanism->rows.count; i++) {
            values[rows[i].index].multiplier = 0.0;
        }
        return;
    }
    solver->kernel->eliminate(plan, mechanism, values, &solver->work);
    solve_bounded_rows(solver, mechanism, values);
    solver->kernel->substitute(plan, mechanism, &solver->work);

    const Line *unknowns = solver->work.unknowns;
    for (int32_t i = 0; i < mechanism->blocks.count; i++) {
        const Block *block = &plan->blocks[mechanism->blocks.first + i];
        for (int32_t k = 0; k < block->size; k++) {
            block->velocity[k] += unknowns[block->node].lane[k];
        }
    }
    for (int32_t i = 0; i < mechanism->rows.count; i++) {
        values[rows[i].index].multiplier = -unknowns[rows[i].node].lane[rows[i].lane];
    }
}

void solver_solve(Solver *solver, SolverRowValues *values)
{
    for (size_t i = 0; i < solver->plan.mechanisms.count; i++) {
        solve_mechanism(solver, &solver->plan.mechanisms.items[i], values);
    }
}
