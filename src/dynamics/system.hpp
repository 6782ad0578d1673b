/* Chrono's system, stepped by Chrono's timestepper.
 *
 * ChSystem's own step races on a global profiler, and takes every item through each of a dozen
 * stages. This one touches nothing outside itself, and shows the timestepper one mechanism at a
 * time, which so stays in the cache from the first stage to the last.
 */
#pragma once

#include "dynamics/mechanism.hpp"

extern "C" {
#include "base/system.h"
}

namespace strand
{

class System final : public chrono::ChSystemSMC
{
    using State = chrono::ChState;
    using Delta = chrono::ChStateDelta;
    using Vector = chrono::ChVectorDynamic<>;
    using Mover = Mechanism::Mover;

public:
    bool timing = false;
    double solver_seconds = 0.0;

    void set_step(double length)
    {
        step = length;
    }

    /* Its joints keep the Jacobians of the step's start until they are updated. */
    void advance(Mechanism &mechanism)
    {
        present = &mechanism;
        m_num_coords_pos = mechanism.position_count;
        m_num_coords_vel = mechanism.velocity_count;
        m_num_constr = mechanism.row_count();
        timestepper->Advance(step);
    }

    /* A step moves along the joints' tangents, which opens them by ½ h² ω² r. The next step makes
     * that good, but in a violent one it is too much to wait: then the bodies are projected back,
     * as Chrono's projected Euler method does in every step. */
    void close_joints()
    {
        present->update_joints();
        for (int pass = 0; pass < most_projections && present->has_open_row(); pass++) {
            project();
            present->update_joints();
        }
    }

    /* Of the last mechanism's movers, over its step. */
    const double *accelerations() const
    {
        return acceleration.data();
    }

    /* So that no step has to allocate. */
    void make_room_for(const Mechanism &mechanism)
    {
        if (position.size() < mechanism.position_count) {
            for (State *state : {&position, &shifted}) {
                state->setZero(mechanism.position_count, this);
            }
        }
        if (acceleration.size() < mechanism.velocity_count) {
            for (Delta *delta : {&velocity, &shift, &rest}) {
                delta->setZero(mechanism.velocity_count, this);
            }
            acceleration.resize(mechanism.velocity_count);
        }
    }

private:
    static constexpr int most_projections = 4;

    void project()
    {
        for (unsigned row = 0; row < m_num_constr; row++) {
            SolverRowValues &values = present->solver.rows[row];
            values.bias = present->is_open(row) ? present->violations[row] : 0.0;
            values.lower = values.upper = 0.0;
        }
        solve(rest, rest, shift);
        double time = 0.0;
        StateGather(position, velocity, time);
        StateIncrementX(shifted, position, shift);
        /* What was closed keeps its bits. */
        for (const Mover &mover : present->movers) {
            if (!shift.segment(mover.w, mover.item->GetNumCoordsVelLevel()).isZero(0.0)) {
                mover.item->IntStateScatter(mover.x, shifted, mover.w, velocity, time, no_visuals);
            }
        }
    }

    void solve(const Delta &guess, const Vector &impulses, Delta &result)
    {
        for (const Mover &mover : present->movers) {
            mover.item->IntToDescriptor(mover.w, guess, impulses, 0, no_rows, no_rows);
        }
        const double start = timing ? system_seconds() : 0.0;
        present->solver.Solve(present->descriptor);
        solver_seconds += timing ? system_seconds() - start : 0.0;
        for (const Mover &mover : present->movers) {
            mover.item->IntFromDescriptor(mover.w, result, 0, no_rows);
        }
    }

    /* The world keeps the clock, and no item depends on it. */
    void StateGather(State &x, Delta &v, double &time) override
    {
        for (const Mover &mover : present->movers) {
            mover.item->IntStateGather(mover.x, x, mover.w, v, time);
        }
        time = 0.0;
    }

    void StateScatter(const State &x, const Delta &v, double time,
                      chrono::UpdateFlags /*flags*/) override
    {
        for (const Mover &mover : present->movers) {
            mover.item->IntStateScatter(mover.x, x, mover.w, v, time, no_visuals);
        }
    }

    void StateIncrementX(State &result, const State &x, const Delta &change) override
    {
        for (const Mover &mover : present->movers) {
            mover.item->IntStateIncrement(mover.x, result, x, mover.w, change);
        }
    }

    void StateScatterAcceleration(const Delta &values) override
    {
        std::copy_n(values.data(), values.size(), acceleration.begin());
    }

    /* A direct solver needs no warm start, and reactions are read from its rows. */
    void StateGatherReactions(Vector & /*reactions*/) override
    {
    }
    void StateScatterReactions(const Vector & /*reactions*/) override
    {
    }

    void LoadResidual_F(Vector &residual, double factor) override
    {
        for (const Mover &mover : present->movers) {
            mover.item->IntLoadResidual_F(mover.w, residual, factor);
        }
        for (chrono::ChPhysicsItem *spring : present->springs) {
            spring->IntLoadResidual_F(0, residual, factor);
        }
    }

    void LoadResidual_Mv(Vector &residual, const Vector &v, double factor) override
    {
        for (const Mover &mover : present->movers) {
            mover.item->IntLoadResidual_Mv(mover.w, residual, v, factor);
        }
    }

    void LoadConstraint_C(Vector &bias, double factor, bool /*clamps*/, double /*most*/) override
    {
        bias += (factor * present->violations)
                    .cwiseMax(-max_penetration_recovery_speed)
                    .cwiseMin(max_penetration_recovery_speed);
    }

    /* Drives are moved before the step. */
    void LoadConstraint_Ct(Vector & /*bias*/, double /*factor*/) override
    {
    }

    bool StateSolveCorrection(Delta &v, Vector & /*multipliers*/, const Vector &impulses,
                              const Vector &bias, double /*mass_factor*/, double /*damping_factor*/,
                              double /*stiffness_factor*/, const State & /*x*/, const Delta & /*v*/,
                              double /*time*/, bool /*scatter*/, chrono::UpdateFlags /*flags*/,
                              bool /*setup*/, bool /*analyze*/) override
    {
        present->load_rows(bias, step);
        solve(v, impulses, v);
        return true;
    }

    Mechanism *present = nullptr;
    std::vector<double> acceleration;
    Vector no_rows;
    State position, shifted;
    Delta velocity, shift, rest;
};

} // namespace strand
