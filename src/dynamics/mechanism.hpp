/* Chrono's items that act on each other within a step, and so are stepped together. */
#pragma once

#include "base/vec.h"
#include "dynamics/direct_solver.hpp"

#include <limits>
#include <new>

namespace strand
{

constexpr double unlimited = std::numeric_limits<double>::infinity();
constexpr auto no_visuals = chrono::UpdateFlags::UPDATE_ALL_NO_VISUAL;

class Mechanism
{
public:
    struct Mover {
        chrono::ChPhysicsItem *item;
        unsigned x, w; /* its offsets among positions and velocities */
    };

    std::vector<Mover> movers;
    std::vector<chrono::ChPhysicsItem *> springs;
    unsigned position_count = 0, velocity_count = 0;
    chrono::ChVectorDynamic<> violations;
    chrono::ChSystemDescriptor descriptor;
    DirectSolver solver;

    explicit Mechanism(std::vector<char> &scratch) : solver(scratch)
    {
        descriptor.BeginInsertion();
    }

    /* A body or a shaft. */
    void add_mover(chrono::ChPhysicsItem &item)
    {
        movers.push_back({&item, position_count, velocity_count});
        position_count += item.GetNumCoordsPosLevel();
        velocity_count += item.GetNumCoordsVelLevel();
        item.InjectVariables(descriptor);
    }

    /* Of a joint or a coupling. Returns the index of the first. */
    unsigned add_rows(chrono::ChPhysicsItem &item)
    {
        const unsigned first = row_count();
        item.SetOffset_L(first);
        item.InjectConstraints(descriptor);
        item.LoadConstraintJacobians();
        tolerances.resize(descriptor.GetConstraints().size(), unlimited);
        return first;
    }

    /* Its rows change as its bodies move. */
    unsigned add_joint(chrono::ChPhysicsItem &item)
    {
        joints.push_back(&item);
        return add_rows(item);
    }

    /* A step ends by closing the row if its violation is larger. */
    void set_tolerance(unsigned row, double tolerance)
    {
        tolerances[row] = tolerance;
    }

    void add_bushing(unsigned row, double stiffness, double damping)
    {
        bushings.push_back({row, stiffness, damping});
    }

    /* The row slips at the torque that `limit` then points to. */
    void add_limit(unsigned row, const double *limit)
    {
        limits.push_back({row, limit});
    }

    void finish()
    {
        descriptor.EndInsertion();
        violations.setZero(row_count());
        if (!solver.Setup(descriptor, true)) {
            throw std::bad_alloc();
        }
    }

    unsigned row_count() const
    {
        return static_cast<unsigned>(tolerances.size());
    }

    chrono::ChConstraint &constraint(unsigned row)
    {
        return *descriptor.GetConstraints()[row];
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

    bool is_open(unsigned row) const
    {
        return std::fabs(violations[row]) > tolerances[row];
    }

    bool has_open_row() const
    {
        bool open = false;
        for (unsigned row = 0; row < row_count(); row++) {
            open |= is_open(row);
        }
        return open;
    }

    void load_rows(const chrono::ChVectorDynamic<> &bias, double step)
    {
        for (unsigned row = 0; row < row_count(); row++) {
            solver.rows[row].bias = bias[row];
        }
        for (const Limit &limit : limits) {
            SolverRowValues &values = solver.rows[limit.row];
            values.upper = step * std::fabs(*limit.torque);
            values.lower = -values.upper;
        }
        /* Backward Euler: λ = -h (k (C + h J v) + c J v). */
        for (const Compliance &bushing : bushings) {
            const double resistance = step * bushing.stiffness + bushing.damping;
            SolverRowValues &values = solver.rows[bushing.row];
            values.bias = bushing.stiffness * violations[bushing.row] / resistance;
            values.compliance = 1.0 / (step * resistance);
        }
    }

    /* Over the last step, until the joints are closed. */
    double impulse(unsigned row) const
    {
        return solver.rows[row].multiplier;
    }

    void list_memory(Footprint &footprint) const
    {
        footprint.add_items(movers);
        footprint.add_items(springs);
        footprint.add_items(joints);
        footprint.add_items(tolerances);
        footprint.add_items(limits);
        footprint.add_items(violations);
        solver.list_memory(footprint);
    }

private:
    struct Limit {
        unsigned row;
        const double *torque;
    };

    struct Compliance {
        unsigned row;
        double stiffness, damping;
    };

    void load_violation(chrono::ChPhysicsItem &joint)
    {
        joint.Update(0.0, no_visuals);
        joint.IntLoadConstraint_C(joint.GetOffset_L(), violations, 1.0, false, 0.0);
    }

    std::vector<chrono::ChPhysicsItem *> joints;
    std::vector<double> tolerances;
    std::vector<Limit> limits;
    std::vector<Compliance> bushings;
};

} // namespace strand
