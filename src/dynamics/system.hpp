/* Chrono's system, stepped by Chrono's timestepper.
 *
 * ChSystem's own step races on a global profiler, and asks every item at every stage. This one
 * asks only the items that have something to say, and touches nothing outside itself.
 */
#pragma once

#include "base/vec.h"
#include "dynamics/direct_solver.hpp"

extern "C" {
#include "base/system.h"
}

#include <limits>
#include <new>

namespace strand
{

constexpr double unlimited = std::numeric_limits<double>::infinity();
constexpr auto no_visuals = chrono::UpdateFlags::UPDATE_ALL_NO_VISUAL;

/* What a constraint row is, beyond Chrono's equation for it. */
struct RowRule {
    double tolerance = unlimited;  /* the violation beyond which a step ends by closing it */
    double stiffness = 0.0;        /* of a bushing */
    double damping = 0.0;          /* of a bushing */
    const double *limit = nullptr; /* of a clutch's or a brake's torque */
};

class System final : public chrono::ChSystemSMC
{
    using State = chrono::ChState;
    using Delta = chrono::ChStateDelta;
    using Vector = chrono::ChVectorDynamic<>;

public:
    std::vector<RowRule> rules; /* one for each row */
    bool timing = false;
    double solver_seconds = 0.0;

    System()
    {
        SetSolver(direct);
    }

    /* Numbers the coordinates and rows, and plans the solve. It uses Chrono's global state. */
    void prepare()
    {
        Setup();
        DescriptorPrepareInject(*descriptor);
        LoadConstraintJacobians();
        if (!direct->Setup(*descriptor, true)) {
            throw std::bad_alloc();
        }
        movers.clear();
        joints.clear();
        springs.clear();
        for (const auto &body : GetBodies()) {
            movers.push_back({body.get(), body->GetOffset_x(), body->GetOffset_w()});
        }
        for (const auto &shaft : GetShafts()) {
            movers.push_back({shaft.get(), shaft->GetOffset_x(), shaft->GetOffset_w()});
        }
        for (const auto &link : GetLinks()) {
            (link->GetNumConstraints() > 0 ? joints : springs).push_back(link.get());
        }
        rules.assign(m_num_constr, RowRule{});
        violations.setZero(m_num_constr);
        acceleration.setZero(m_num_coords_vel);
        StateSetup(position, velocity, shift);
        shifted = position;
        rest.setZero(m_num_coords_vel, this);
    }

    /* The joints keep the Jacobians of the step's start until `update_joints`. */
    void advance(double length)
    {
        step = length;
        timestepper->Advance(length);
    }

    void update_joint(chrono::ChPhysicsItem &joint)
    {
        violations.segment(joint.GetOffset_L(), joint.GetNumConstraints()).setZero();
        load_violation(joint);
    }

    void update_joints()
    {
        violations.setZero();
        for (chrono::ChPhysicsItem *joint : joints) {
            load_violation(*joint);
        }
    }

    /* A step moves along the joints' tangents, which opens them by ½ h² ω² r. The next step makes
     * that good, but in a violent one it is too much to wait: then the bodies are projected back,
     * as Chrono's projected Euler method does in every step. */
    void close_joints()
    {
        for (int pass = 0; pass < most_projections && has_open_row(); pass++) {
            project();
            update_joints();
        }
    }

    /* Over the last step, until the joints are closed. */
    double impulse(unsigned row) const
    {
        return direct->rows[row].multiplier;
    }

    const double *accelerations(const chrono::ChPhysicsItem &mover) const
    {
        return &acceleration.coeffRef(const_cast<chrono::ChPhysicsItem &>(mover).GetOffset_w());
    }

    chrono::ChConstraint &constraint(unsigned row) const
    {
        return *descriptor->GetConstraints()[row];
    }

    void set_step(double length)
    {
        step = length;
    }

private:
    static constexpr int most_projections = 4;

    struct Mover {
        chrono::ChPhysicsItem *item;
        unsigned x, w; /* its offsets among positions and velocities */
    };

    void load_violation(chrono::ChPhysicsItem &joint)
    {
        joint.Update(ch_time, no_visuals);
        joint.IntLoadConstraint_C(joint.GetOffset_L(), violations, 1.0, false, 0.0);
    }

    bool is_open(unsigned row) const
    {
        return std::fabs(violations[row]) > rules[row].tolerance;
    }

    bool has_open_row() const
    {
        for (unsigned row = 0; row < m_num_constr; row++) {
            if (is_open(row)) {
                return true;
            }
        }
        return false;
    }

    void project()
    {
        for (unsigned row = 0; row < m_num_constr; row++) {
            SolverRowValues &values = direct->rows[row];
            values.bias = is_open(row) ? violations[row] : 0.0;
            values.lower = values.upper = 0.0;
        }
        solve(rest, rest, shift);
        double time = 0.0;
        StateGather(position, velocity, time);
        StateIncrementX(shifted, position, shift);
        /* Mechanisms that were closed keep their bits. */
        for (const Mover &mover : movers) {
            if (!shift.segment(mover.w, mover.item->GetNumCoordsVelLevel()).isZero(0.0)) {
                mover.item->IntStateScatter(mover.x, shifted, mover.w, velocity, time, no_visuals);
            }
        }
    }

    void solve(const Delta &guess, const Vector &impulses, Delta &result)
    {
        for (const Mover &mover : movers) {
            mover.item->IntToDescriptor(mover.w, guess, impulses, 0, violations, violations);
        }
        const double start = timing ? system_seconds() : 0.0;
        solver->Solve(*descriptor);
        solver_seconds += timing ? system_seconds() - start : 0.0;
        for (const Mover &mover : movers) {
            mover.item->IntFromDescriptor(mover.w, result, 0, violations);
        }
    }

    void StateGather(State &x, Delta &v, double &time) override
    {
        for (const Mover &mover : movers) {
            mover.item->IntStateGather(mover.x, x, mover.w, v, time);
        }
        time = ch_time;
    }

    void StateScatter(const State &x, const Delta &v, double time,
                      chrono::UpdateFlags /*flags*/) override
    {
        for (const Mover &mover : movers) {
            mover.item->IntStateScatter(mover.x, x, mover.w, v, time, no_visuals);
        }
        ch_time = time;
    }

    void StateIncrementX(State &result, const State &x, const Delta &change) override
    {
        for (const Mover &mover : movers) {
            mover.item->IntStateIncrement(mover.x, result, x, mover.w, change);
        }
    }

    void StateScatterAcceleration(const Delta &values) override
    {
        acceleration = values;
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
        for (const Mover &mover : movers) {
            mover.item->IntLoadResidual_F(mover.w, residual, factor);
        }
        for (chrono::ChPhysicsItem *spring : springs) {
            spring->IntLoadResidual_F(0, residual, factor);
        }
    }

    void LoadResidual_Mv(Vector &residual, const Vector &v, double factor) override
    {
        for (const Mover &mover : movers) {
            mover.item->IntLoadResidual_Mv(mover.w, residual, v, factor);
        }
    }

    void LoadConstraint_C(Vector &bias, double factor, bool /*clamps*/, double /*most*/) override
    {
        for (unsigned row = 0; row < m_num_constr; row++) {
            bias[row] += clamp(factor * violations[row], -max_penetration_recovery_speed,
                               max_penetration_recovery_speed);
        }
    }

    /* No joint depends on time: drives are moved before the step. */
    void LoadConstraint_Ct(Vector & /*bias*/, double /*factor*/) override
    {
    }

    bool StateSolveCorrection(Delta &v, Vector & /*multipliers*/, const Vector &impulses,
                              const Vector &bias, double /*mass_factor*/, double /*damping_factor*/,
                              double /*stiffness_factor*/, const State & /*x*/, const Delta & /*v*/,
                              double /*time*/, bool /*scatter*/, chrono::UpdateFlags /*flags*/,
                              bool /*setup*/, bool /*analyze*/) override
    {
        for (unsigned row = 0; row < m_num_constr; row++) {
            const RowRule &rule = rules[row];
            SolverRowValues &values = direct->rows[row];
            values.bias = bias[row];
            if (rule.limit) {
                values.upper = step * std::fabs(*rule.limit);
                values.lower = -values.upper;
            } else if (const double resistance = step * rule.stiffness + rule.damping;
                       resistance > 0.0) {
                /* Backward Euler: λ = -h (k (C + h J v) + c J v). */
                values.bias = rule.stiffness * violations[row] / resistance;
                values.compliance = 1.0 / (step * resistance);
            }
        }
        solve(v, impulses, v);
        return true;
    }

    std::shared_ptr<DirectSolver> direct = std::make_shared<DirectSolver>();
    std::vector<Mover> movers;
    std::vector<chrono::ChPhysicsItem *> joints, springs;
    Vector violations, acceleration;
    State position, shifted;
    Delta velocity, shift, rest;
};

} // namespace strand
