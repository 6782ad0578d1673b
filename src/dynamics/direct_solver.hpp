/* src/solver as a ChSolver. It reads Chrono's masses and Jacobians where they lie. */
#pragma once

#include "dynamics/chrono.hpp"
#include "dynamics/footprint.hpp"
#include "solver/solver.h"

#include <array>
#include <memory>
#include <unordered_map>
#include <vector>

namespace strand
{

class DirectSolver final : public chrono::ChSolver
{
public:
    /* One for each of the descriptor's constraints. The system fills and reads them itself, which
     * saves two passes over all links. */
    std::vector<SolverRowValues> rows;
    Prefetch upcoming{};

    explicit DirectSolver(std::vector<char> &shared_scratch) : scratch(shared_scratch)
    {
    }

    bool IsIterative() const override
    {
        return false;
    }
    bool IsDirect() const override
    {
        return true;
    }
    bool SolveRequiresMatrix() const override
    {
        return true;
    }

    bool Setup(chrono::ChSystemDescriptor &descriptor, bool analyze) override
    {
        if (!analyze) {
            return true;
        }
        std::vector<Mass> masses(descriptor.GetVariables().size());
        std::vector<SolverBlock> blocks;
        BlockIndices indices;
        for (chrono::ChVariables *variables : descriptor.GetVariables()) {
            indices[variables] = static_cast<int32_t>(blocks.size());
            blocks.push_back(block_of(*variables, masses[blocks.size()]));
        }
        std::vector<SolverRow> pattern;
        for (chrono::ChConstraint *constraint : descriptor.GetConstraints()) {
            pattern.push_back(row_of(*constraint, indices));
        }
        rows.assign(pattern.size(), SolverRowValues{});
        Solver *made = nullptr;
        const Status status = solver_create(blocks.data(), blocks.size(), pattern.data(),
                                            pattern.size(), level, &made, nullptr);
        solver.reset(made);
        if (status == STRAND_OK) {
            scratch.resize(std::max(scratch.size(), solver_scratch_size(made)));
        }
        return status == STRAND_OK;
    }

    double Solve(chrono::ChSystemDescriptor & /*descriptor*/) override
    {
        solver_solve(solver.get(), rows.data(), scratch.data(), upcoming);
        return 0.0;
    }

    bool borrow_plan(const DirectSolver &lender)
    {
        return solver_borrow_plan(solver.get(), lender.solver.get());
    }

    void list_memory(Footprint &footprint) const
    {
        footprint.add_items(rows);
        solver_list_memory(
            solver.get(),
            [](void *context, const void *start, size_t size) {
                static_cast<Footprint *>(context)->add(start, size);
            },
            &footprint);
    }

private:
    using Mass = std::array<double, size_t{SOLVER_BLOCK_SIZE} * SOLVER_BLOCK_SIZE>;
    using BlockIndices = std::unordered_map<const chrono::ChVariables *, int32_t>;

    static SolverBlock block_of(chrono::ChVariables &variables, Mass &mass)
    {
        const int size = static_cast<int>(variables.GetDOF());
        for (int k = 0; k < size; k++) {
            Eigen::Map<chrono::ChVectorDynamic<>> column(&mass[k * size], size);
            variables.AddMassTimesVector(column, chrono::ChVectorDynamic<>::Unit(size, k));
        }
        return {size, mass.data(), variables.Force().data(), variables.State().data()};
    }

    static SolverRow row_of(chrono::ChConstraint &constraint, const BlockIndices &indices)
    {
        SolverRow row{};
        const auto add_term = [&](const chrono::ChVariables *variables, const double *jacobian) {
            const auto found = indices.find(variables);
            if (found != indices.end()) { /* A fixed body has no block. */
                row.blocks[row.term_count] = found->second;
                row.jacobians[row.term_count++] = jacobian;
            }
        };
        if (auto *three = dynamic_cast<chrono::ChConstraintThree *>(&constraint)) {
            add_term(three->GetVariables_a(), three->Get_Cq_a().data());
            add_term(three->GetVariables_b(), three->Get_Cq_b().data());
            add_term(three->GetVariables_c(), three->Get_Cq_c().data());
        } else {
            auto &two = dynamic_cast<chrono::ChConstraintTwo &>(constraint);
            add_term(two.GetVariables_a(), two.Get_Cq_a().data());
            add_term(two.GetVariables_b(), two.Get_Cq_b().data());
        }
        row.bounded = dynamic_cast<chrono::ChConstraintTwoGenericBoxed *>(&constraint) != nullptr;
        return row;
    }

    std::vector<char> &scratch;
    CpuLevel level = cpu_level();
    std::unique_ptr<Solver, decltype(&solver_destroy)> solver{nullptr, solver_destroy};
};

} // namespace strand
