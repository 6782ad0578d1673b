#include "solver/bounded.h"

#include "base/vec.h"

/* Each pass holds or frees one row and lowers the cost; the limit ends cycles of rounding. */
enum { PASSES_PER_ROW = 8 };

/* A row stays held while its gradient is within this share of the terms that it is the sum of. */
static const double rounding = 1e-13;

/* b - A x. `size` gets the sum of the terms' sizes. */
static double descent(const BoundedProblem *problem, int32_t row, double *size)
{
    double sum = problem->rows[row].target;
    *size = fabs(sum);
    for (int32_t k = 0; k < problem->count; k++) {
        const double term = problem->matrix[row * problem->count + k] * problem->rows[k].value;
        sum -= term;
        *size += fabs(term);
    }
    return sum;
}

/* A sweep of projected Gauss-Seidel, which mostly finds the rows that slip. */
static void guess(const BoundedProblem *problem)
{
    for (int32_t i = 0; i < problem->count; i++) {
        problem->rows[i].value = clamp(0.0, problem->rows[i].lower, problem->rows[i].upper);
    }
    for (int32_t i = 0; i < problem->count; i++) {
        BoundedRow *row = &problem->rows[i];
        if (row->lower < row->upper) {
            double size = 0.0;
            const double pivot = greater(problem->matrix[i * problem->count + i], row->least_pivot);
            row->value =
                clamp(row->value + descent(problem, i, &size) / pivot, row->lower, row->upper);
        }
        row->held = row->value <= row->lower ? -1 : row->value >= row->upper;
    }
}

/* The move of the free rows to their minimum, by Gaussian elimination. Returns their number. */
static int32_t find_move(const BoundedProblem *problem)
{
    int32_t count = 0;
    for (int32_t i = 0; i < problem->count; i++) {
        if (!problem->rows[i].held) {
            double size = 0.0;
            problem->move[count] = descent(problem, i, &size);
            problem->free_rows[count++] = i;
        }
    }
    for (int32_t r = 0; r < count; r++) {
        double *line = &problem->factor[r * count];
        for (int32_t c = r; c < count; c++) {
            line[c] =
                problem->matrix[problem->free_rows[r] * problem->count + problem->free_rows[c]];
        }
        for (int32_t k = 0; k < r; k++) {
            const double *above = &problem->factor[k * count];
            const double factor = above[r] * above[k];
            for (int32_t c = r; c < count; c++) {
                line[c] -= factor * above[c];
            }
            problem->move[r] -= factor * problem->move[k];
        }
        line[r] = 1.0 / greater(line[r], problem->rows[problem->free_rows[r]].least_pivot);
    }
    for (int32_t r = count - 1; r >= 0; r--) {
        const double *line = &problem->factor[r * count];
        for (int32_t c = r + 1; c < count; c++) {
            problem->move[r] -= line[c] * problem->move[c];
        }
        problem->move[r] *= line[r];
    }
    return count;
}

/* Goes as far as the bounds allow. True if one stopped it; that row is then held. */
static bool move_until_bound(const BoundedProblem *problem, int32_t count)
{
    double share = 1.0;
    int32_t stopped = -1;
    for (int32_t k = 0; k < count; k++) {
        const BoundedRow *row = &problem->rows[problem->free_rows[k]];
        const double room = (problem->move[k] > 0.0 ? row->upper : row->lower) - row->value;
        if (fabs(room) < share * fabs(problem->move[k])) {
            share = room / problem->move[k];
            stopped = k;
        }
    }
    for (int32_t k = 0; k < count; k++) {
        BoundedRow *row = &problem->rows[problem->free_rows[k]];
        row->value = clamp(row->value + share * problem->move[k], row->lower, row->upper);
        if (k == stopped) {
            row->held = problem->move[k] > 0.0 ? 1 : -1;
            row->value = row->held > 0 ? row->upper : row->lower;
        }
    }
    return stopped >= 0;
}

/* Frees the held row that pulls hardest away from its bound. False if none does. */
static bool free_a_row(const BoundedProblem *problem)
{
    BoundedRow *best = NULL;
    double hardest = 0.0;
    for (int32_t i = 0; i < problem->count; i++) {
        BoundedRow *row = &problem->rows[i];
        if (!row->held || row->lower >= row->upper) {
            continue;
        }
        double size = 0.0;
        const double pull = -row->held * descent(problem, i, &size);
        if (pull > hardest && pull > rounding * size) {
            hardest = pull;
            best = row;
        }
    }
    if (best) {
        best->held = 0;
    }
    return best != NULL;
}

void bounded_solve(const BoundedProblem *problem)
{
    guess(problem);
    for (int32_t pass = 0; pass < PASSES_PER_ROW * problem->count; pass++) {
        if (!move_until_bound(problem, find_move(problem)) && !free_a_row(problem)) {
            return;
        }
    }
}
