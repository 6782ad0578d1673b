#include "base/random.h"
#include "solver/solver.h"
#include "support/check.h"

enum {
    MOST_BLOCKS = 24,
    MOST_ROWS = 96,
    SIDE = SOLVER_BLOCK_SIZE,
    MOST = MOST_BLOCKS * SIDE + MOST_ROWS
};

typedef struct Problem {
    int block_count, row_count;
    SolverBlock blocks[MOST_BLOCKS];
    double masses[MOST_BLOCKS][SIDE * SIDE];
    double impulses[MOST_BLOCKS][SIDE], velocities[MOST_BLOCKS][SIDE];
    SolverRow rows[MOST_ROWS];
    double jacobians[MOST_ROWS][SOLVER_ROW_TERMS][SIDE];
    SolverRowValues values[MOST_ROWS];
} Problem;

static double draw(Random *random)
{
    return random_between(random, -1, 1);
}

static int pick(Random *random, int count)
{
    return (int)(random_between(random, 0, 1) * count);
}

/* Masses span 0.3 to 300, and each is B Bᵀ plus a diagonal. */
static void add_block(Problem *problem, Random *random, int size)
{
    const int index = problem->block_count++;
    const double scale = pow(30.0, draw(random)) * 10.0;
    double root[SIDE][SIDE];
    for (int r = 0; r < size; r++) {
        problem->impulses[index][r] = scale * draw(random);
        problem->velocities[index][r] = draw(random);
        for (int c = 0; c < size; c++) {
            root[r][c] = 0.5 * draw(random);
        }
    }
    for (int i = 0; i < size * size; i++) {
        double sum = i / size == i % size;
        for (int k = 0; k < size; k++) {
            sum += root[i / size][k] * root[i % size][k];
        }
        problem->masses[index][i] = scale * sum;
    }
    problem->blocks[index] = (SolverBlock){size, problem->masses[index], problem->impulses[index],
                                           problem->velocities[index]};
}

static int add_row(Problem *problem, Random *random, SolverRow row)
{
    const int index = problem->row_count++;
    for (int term = 0; term < row.term_count; term++) {
        row.jacobians[term] = problem->jacobians[index][term];
        for (int k = 0; k < SIDE; k++) {
            problem->jacobians[index][term][k] = draw(random);
        }
    }
    problem->rows[index] = row;
    const double limit = pick(random, 4) ? 20.0 * random_between(random, 0, 1) : 0.0;
    problem->values[index] = (SolverRowValues){draw(random), 0.0, -limit, 0.5 * limit, 0.0};
    return index;
}

static void repeat_row(Problem *problem, Random *random, int original, bool bounded)
{
    const int copy = add_row(problem, random, problem->rows[original]);
    for (int i = 0; i < SOLVER_ROW_TERMS * SIDE; i++) {
        problem->jacobians[copy][i / SIDE][i % SIDE] =
            -2.0 * problem->jacobians[original][i / SIDE][i % SIDE];
    }
    problem->values[copy].bias = -2.0 * problem->values[original].bias;
    problem->rows[copy].bounded = bounded;
}

/* Two mechanisms, of the even and of the odd blocks: trees with loops, shafts and fixed ends. */
static Problem *random_problem(Random *random, int bounded_count)
{
    Problem *problem = calloc(1, sizeof *problem);
    assert_that(problem);
    const int count = 12 + 2 * pick(random, 6);
    for (int i = 0; i < count; i++) {
        const int size = i < 8 || pick(random, 3) ? SIDE : 1 + pick(random, 5);
        add_block(problem, random, size);
        const SolverRow row = {i < 2 ? 1 : 2, {i, i % 2 + 2 * pick(random, i / 2)}, {0}, false};
        for (int k = pick(random, size < 4 ? size : 4); k >= 0; k--) {
            add_row(problem, random, row);
        }
    }
    for (int i = 0; i < 3 + bounded_count; i++) {
        const int first = i < 3 ? pick(random, 4) : 2 * pick(random, 2);
        const int row =
            add_row(problem, random,
                    (SolverRow){2 + pick(random, 2), {first, first + 4, first + 8}, {0}, i >= 3});
        problem->values[row].compliance = i == 0 ? 0.1 : 0.0;
    }
    return problem;
}

static Solver *solver_for(const Problem *problem, CpuLevel level)
{
    Solver *solver = NULL;
    assert_ok(solver_create(problem->blocks, (size_t)problem->block_count, problem->rows,
                            (size_t)problem->row_count, level, &solver, &test_error));
    return solver;
}

static void solve_with(const Solver *solver, Problem *problem)
{
    void *scratch = malloc(solver_scratch_size(solver));
    assert_that(scratch);
    memset(scratch, 0xFF, solver_scratch_size(solver));
    solver_solve(solver, problem->values, scratch, (Prefetch){0});
    free(scratch);
}

static void solve(Problem *problem, CpuLevel level)
{
    Solver *solver = solver_for(problem, level);
    solve_with(solver, problem);
    solver_destroy(solver);
}

/* Gaussian elimination with row exchanges. The last column is the right side, then the solution. */
static void solve_densely(double matrix[MOST][MOST + 1], int size)
{

    for (int k = 0; k < size; k++) {
        int best = k;
        for (int r = k; r < size; r++) {
            best = fabs(matrix[r][k]) > fabs(matrix[best][k]) ? r : best;
        }
        double *line = matrix[k];
        for (int c = k; c <= size; c++) {
            const double swapped = line[c];
            line[c] = matrix[best][c];
            matrix[best][c] = swapped;
        }
        for (int r = k + 1; r < size; r++) {
            const double factor = matrix[r][k] / line[k];
            for (int c = k; factor != 0.0 && c <= size; c++) {
                matrix[r][c] -= factor * line[c];
            }
        }
    }
    assert_that(size > 0 && size <= MOST);
    for (int r = size - 1; r >= 0; r--) {
        for (int c = r + 1; c < size; c++) {
            matrix[r][size] -= matrix[r][c] * matrix[c][size];
        }
        matrix[r][size] /= matrix[r][r];
    }
}

/* Compares the velocities with a dense solve in which the first `rigid_count` rows are equations,
 * and the bounded ones push as the solver found. */
static void check_against_dense(const Problem *problem, int rigid_count)
{
    static double matrix[MOST][MOST + 1];
    memset(matrix, 0, sizeof matrix);
    int starts[MOST_BLOCKS + 1] = {0};
    for (int i = 0; i < problem->block_count; i++) {
        starts[i + 1] = starts[i] + problem->blocks[i].size;
    }
    const int first_row = starts[problem->block_count];
    const int size = first_row + problem->row_count;
    for (int i = 0; i < problem->block_count; i++) {
        const int side = problem->blocks[i].size;
        for (int r = 0; r < side; r++) {
            memcpy(&matrix[starts[i] + r][starts[i]], &problem->masses[i][r * side],
                   sizeof(double) * (size_t)side);
            matrix[starts[i] + r][size] = problem->impulses[i][r];
        }
    }
    for (int i = 0; i < problem->row_count; i++) {
        const SolverRow *row = &problem->rows[i];
        const bool rigid = i < rigid_count && !row->bounded;
        double *line = matrix[first_row + i];
        for (int term = 0; term < row->term_count; term++) {
            for (int k = 0; k < problem->blocks[row->blocks[term]].size; k++) {
                matrix[starts[row->blocks[term]] + k][first_row + i] = -row->jacobians[term][k];
                line[starts[row->blocks[term]] + k] = rigid ? row->jacobians[term][k] : 0.0;
            }
        }
        line[first_row + i] = rigid ? problem->values[i].compliance : 1.0;
        line[size] =
            rigid ? -problem->values[i].bias : row->bounded * problem->values[i].multiplier;
    }
    solve_densely(matrix, size);
    double largest = 0.0;
    for (int i = 0; i < first_row; i++) {
        largest = greater(largest, fabs(matrix[i][size]));
    }
    for (int i = 0; i < problem->block_count; i++) {
        for (int k = 0; k < problem->blocks[i].size; k++) {
            assert_near(problem->velocities[i][k], matrix[starts[i] + k][size], 1e-4 * largest);
        }
    }
}

/* A bounded row is at rest, or slips against the bound that it has reached. Returns how many slip.
 */
static int check_bounds(const Problem *problem)
{
    int slipping = 0;
    for (int i = 0; i < problem->row_count; i++) {
        const SolverRow *row = &problem->rows[i];
        const SolverRowValues *values = &problem->values[i];
        double speed = values->bias + values->compliance * values->multiplier;
        for (int term = 0; term < row->term_count; term++) {
            for (int k = 0; k < problem->blocks[row->blocks[term]].size; k++) {
                speed += row->jacobians[term][k] * problem->velocities[row->blocks[term]][k];
            }
        }
        const bool slips = fabs(speed) > 1e-3;
        assert_that(!slips || (row->bounded &&
                               values->multiplier == (speed > 0 ? values->lower : values->upper)));
        if (row->bounded) {
            assert_between(values->multiplier, values->lower, values->upper);
        }
        slipping += slips;
    }
    return slipping;
}

static int trial_count(void)
{
    return test_is_long() ? 3000 : 60;
}

TEST(it_matches_a_dense_solve)
{
    Random random = {1};
    for (int trial = 0; trial < trial_count(); trial++) {
        Problem *problem = random_problem(&random, 0);
        solve(problem, cpu_level());
        check_against_dense(problem, problem->row_count);
        assert_that(check_bounds(problem) == 0);
        free(problem);
    }
}

TEST(redundant_rows_change_nothing)
{
    Random random = {2};
    for (int trial = 0; trial < trial_count(); trial++) {
        Problem *problem = random_problem(&random, 0);
        const int independent = problem->row_count;
        for (int i = 0; i < 6; i++) {
            repeat_row(problem, &random, pick(&random, independent - 3), false);
        }
        solve(problem, cpu_level());
        check_against_dense(problem, independent);
        free(problem);
    }
}

TEST(bounded_rows_stick_or_slip_also_when_redundant)
{
    Random random = {3};
    int slipping = 0;
    int bounded = 0;
    for (int trial = 0; trial < trial_count(); trial++) {
        const int count = 1 + trial % 18;
        Problem *problem = random_problem(&random, count);
        repeat_row(problem, &random, problem->row_count - 1, true);
        repeat_row(problem, &random, 0, true);
        solve(problem, cpu_level());
        check_against_dense(problem, problem->row_count);
        slipping += check_bounds(problem);
        bounded += count + 2;
        free(problem);
    }
    assert_between(slipping, 0.1 * bounded, 0.9 * bounded);
}

TEST(only_a_like_problem_borrows_a_plan_and_it_keeps_its_own_numbers)
{
    enum { LENDER, BORROWER, ALONE, HEAVIER, COUNT };
    Problem *problems[COUNT];
    Solver *solvers[COUNT];
    for (int i = 0; i < COUNT; i++) {
        Problem *problem = problems[i] = random_problem(&(Random){7}, 5);
        problem->impulses[0][0] += i != LENDER;
        problem->jacobians[0][0][0] += i != LENDER;
        problem->masses[problem->block_count - 1][0] += i == HEAVIER;
        solvers[i] = solver_for(problem, cpu_level());
    }
    assert_true(solver_borrow_plan(solvers[BORROWER], solvers[LENDER]));
    assert_true(!solver_borrow_plan(solvers[HEAVIER], solvers[LENDER]));
    solve_with(solvers[BORROWER], problems[BORROWER]);
    solve_with(solvers[ALONE], problems[ALONE]);
    assert_memory_equal(problems[BORROWER]->velocities, problems[ALONE]->velocities,
                        sizeof problems[ALONE]->velocities);
    for (int i = 0; i < COUNT; i++) {
        solver_destroy(solvers[i]);
        free(problems[i]);
    }
}

TEST(every_level_of_vectors_gives_the_same_bits)
{
    for (CpuLevel level = CPU_AVX2; level <= cpu_level(); level++) {
        for (int seed = 0; seed < 20; seed++) {
            Random randoms[] = {{(uint64_t)seed}, {(uint64_t)seed}};
            Problem *scalar = random_problem(&randoms[0], seed % 12);
            Problem *vector = random_problem(&randoms[1], seed % 12);
            solve(scalar, CPU_SCALAR);
            solve(vector, level);
            assert_memory_equal(scalar->velocities, vector->velocities, sizeof scalar->velocities);
            assert_memory_equal(scalar->values, vector->values, sizeof scalar->values);
            free(scalar);
            free(vector);
        }
    }
}

static double operations_for_limbs(int limbs, bool on_one_hub)
{
    Random random = {4};
    Problem *problem = calloc(1, sizeof *problem);
    assert_that(problem);
    for (int i = 0; i < limbs; i++) {
        if (i == 0 || !on_one_hub) {
            add_block(problem, &random, SIDE);
        }
        const int limb = problem->block_count;
        add_block(problem, &random, SIDE);
        for (int k = 0; k < 5; k++) {
            add_row(problem, &random,
                    (SolverRow){2, {on_one_hub ? 0 : limb - 1, limb}, {0}, false});
        }
    }
    Solver *solver = solver_for(problem, CPU_SCALAR);
    const size_t operations = solver_operations(solver);
    solver_destroy(solver);
    free(problem);
    return (double)operations;
}

/* The Schur complement through a hub is dense, and would take the cube. */
TEST(the_work_grows_in_step_with_limbs_and_mechanisms)
{
    assert_between(operations_for_limbs(16, true) / operations_for_limbs(4, true), 3, 5);
    assert_near(operations_for_limbs(12, false) / operations_for_limbs(1, false), 12, 0);
}

RUN_TESTS(CASE(it_matches_a_dense_solve), CASE(redundant_rows_change_nothing),
          CASE(bounded_rows_stick_or_slip_also_when_redundant),
          CASE(only_a_like_problem_borrows_a_plan_and_it_keeps_its_own_numbers),
          CASE(every_level_of_vectors_gives_the_same_bits),
          CASE(the_work_grows_in_step_with_limbs_and_mechanisms))
