/* Chrono's links, with the same equations but without the work that nothing here reads. */
#pragma once

#include "dynamics/bodies.hpp"
#include "dynamics/footprint.hpp"

#include <array>

namespace strand
{

/* The frame on the first body keeps to that on the second, in some of the second's directions. With
 * that frame moved it is a motor, without the count of turns that Chrono's hide. */
class Mate final : public chrono::ChLinkMateGeneric
{
public:
    enum Held : unsigned { X = 1, Y = 2, Z = 4, RX = 8, RY = 16, RZ = 32, POINT = 7, ALL = 63 };

    Mate(unsigned directions, const std::shared_ptr<Body> &a, const std::shared_ptr<Body> &b,
         Pose frame)
        : ChLinkMateGeneric(directions & X, directions & Y, directions & Z, directions & RX,
                            directions & RY, directions & RZ),
          held(directions), first(*a), second(*b)
    {
        ChLinkMateGeneric::Initialize(a, b, to_chrono(frame));
        first_frame = from_chrono(m_frame1.GetCoordsys());
        move_second_frame(from_chrono(m_frame2.GetCoordsys()));
        for (unsigned i = 0; i < mask.GetNumConstraints(); i++) {
            chrono::ChConstraintTwoBodies &row = mask.GetConstraint(i);
            rows[i] = {row.Get_Cq_a().setZero().data(), row.Get_Cq_b().setZero().data()};
        }
    }

    void move_second_frame(Pose frame)
    {
        second_frame = frame;
        second_axes = quat_to_mat(frame.rotation);
    }

    void list_memory(Footprint &footprint) const
    {
        footprint.add_head(this);
        footprint.add(offset_L);
        footprint.add(C);
        footprint.add_items(C);
        footprint.add_from_to(held, rows[C.size() - 1]);
    }

private:
    struct Row {
        double *on_first, *on_second;
    };

    static void write(double *place, Vec3 v)
    {
        place[0] = v.x;
        place[1] = v.y;
        place[2] = v.z;
    }

    /* Chrono's own forms all six rows as products of matrices, whichever are held. */
    void Update(double /*time*/, chrono::UpdateFlags /*flags*/) override
    {
        const Mat3 first_turn = first.axes();
        const Mat3 second_turn = second.axes();
        const Vec3 between = vec_sub(from_chrono(first.GetPos()), from_chrono(second.GetPos()));
        const Vec3 lever =
            mat_unapply(second_turn, vec_add(between, mat_apply(first_turn, first_frame.position)));
        const std::array<Vec3, 3> axes = {second_axes.x, second_axes.y, second_axes.z};
        unsigned row = 0;
        for (unsigned i = 0; i < 3; i++) {
            if (held & (X << i)) {
                const Vec3 along = mat_apply(second_turn, axes[i]);
                write(rows[row].on_first, along);
                write(rows[row].on_first + 3,
                      vec_cross(first_frame.position, mat_unapply(first_turn, along)));
                write(rows[row].on_second, vec_neg(along));
                write(rows[row].on_second + 3, vec_cross(axes[i], lever));
                C[row++] = vec_dot(axes[i], vec_sub(lever, second_frame.position));
            }
        }
        if (!(held & ~POINT)) {
            return;
        }
        const Quat turn =
            quat_mul(quat_inverse(quat_mul(from_chrono(second.GetRot()), second_frame.rotation)),
                     quat_mul(from_chrono(first.GetRot()), first_frame.rotation));
        const std::array<double, 3> parts = {turn.x, turn.y, turn.z};
        const Vec3 twist = mat_apply(second_axes, {turn.x, turn.y, turn.z});
        for (unsigned i = 0; i < 3; i++) {
            if (held & (RX << i)) {
                const Vec3 about =
                    vec_scale(vec_add_scaled(vec_cross(twist, axes[i]), axes[i], turn.w), 0.5);
                write(rows[row].on_first + 3,
                      mat_unapply(first_turn, mat_apply(second_turn, about)));
                write(rows[row].on_second + 3, vec_neg(about));
                C[row++] = parts[i];
            }
        }
    }

    /* The system clamps. */
    void IntLoadConstraint_C(unsigned offset, chrono::ChVectorDynamic<> &violations, double factor,
                             bool /*clamps*/, double /*most*/) override
    {
        for (Eigen::Index i = 0; i < C.size(); i++) {
            violations[offset + i] += factor * C[i];
        }
    }

    unsigned held;
    const Body &first, &second;
    Pose first_frame{}, second_frame{}; /* from the centres of mass */
    Mat3 second_axes{};
    std::array<Row, 6> rows{};
};

/* The one bounded row of ChLinkLockBrake, without its markers and its memory of the last step. */
class Brake final : public chrono::ChLink
{
public:
    Brake(chrono::ChBody &a, chrono::ChBody &b, const chrono::ChFramed &frame)
        : frame_a(a.TransformParentToLocal(chrono::ChFrameMoving<>(frame))),
          frame_b(b.TransformParentToLocal(chrono::ChFrameMoving<>(frame)))
    {
        m_body1 = &a;
        m_body2 = &b;
        row.SetVariables(&a.Variables(), &b.Variables());
        row.Get_Cq_a().setZero();
        row.Get_Cq_b().setZero();
        row.Get_Cq_b().tail<3>() = -frame_b.GetRotMat().col(2);
    }

    Brake *Clone() const override
    {
        return new Brake(*this);
    }

private:
    chrono::ChFramed GetFrame1Rel() const override
    {
        return frame_a;
    }
    chrono::ChFramed GetFrame2Rel() const override
    {
        return frame_b;
    }
    unsigned GetNumConstraintsBilateral() override
    {
        return 1;
    }
    void InjectConstraints(chrono::ChSystemDescriptor &descriptor) override
    {
        descriptor.InsertConstraint(&row);
    }
    void Update(double /*time*/, chrono::UpdateFlags /*flags*/) override
    {
        const auto axis = m_body2->TransformDirectionLocalToParent(frame_b.GetRotMat().GetAxisZ());
        row.Get_Cq_a().tail<3>() = m_body1->TransformDirectionParentToLocal(axis).eigen();
    }

    chrono::ChFramed frame_a, frame_b;
    chrono::ChConstraintTwoGenericBoxed row;
};

/* ChLinkTSDA's own update copies both bodies' states to the heap, for Jacobians that an explicit
 * spring doesn't need. */
class Spring final : public chrono::ChLinkTSDA
{
public:
    Spring(const SpringDef &given, const std::shared_ptr<Body> &a, const std::shared_ptr<Body> &b,
           const std::vector<BodyState> &body_states)
        : states(body_states), def(given)
    {
        require(def.law != nullptr, "a spring needs a law");
        require(vec_is_finite(def.point_a) && vec_is_finite(def.point_b),
                "a spring's ends must be finite");
        Initialize(a, b, false, to_chrono(def.point_a), to_chrono(def.point_b));
        def.point_a = from_chrono(GetPoint1Rel());
        def.point_b = from_chrono(GetPoint2Rel());
    }

    std::pair<BodyIndex, BodyIndex> ends() const
    {
        return {def.a, def.b};
    }

    /* `direction` is from b to a. */
    SpringState state(Vec3 &direction) const
    {
        const BodyState &a = states[def.a];
        const BodyState &b = states[def.b];
        const Vec3 on_a = vec_add(a.center, mat_apply(a.axes, def.point_a));
        const Vec3 on_b = vec_add(b.center, mat_apply(b.axes, def.point_b));
        const double length = vec_distance(on_a, on_b);
        direction = vec_unit(vec_sub(on_a, on_b));
        const double rate =
            vec_dot(direction, vec_sub(body_velocity_at(&a, on_a), body_velocity_at(&b, on_b)));
        return {length, rate, def.law(def.context, length, rate)};
    }

    void list_memory(Footprint &footprint) const
    {
        footprint.add_head(this);
        footprint.add_from_to(m_body1, m_body2);
        footprint.add(def);
    }

private:
    static void push(chrono::ChBodyFrame &body, const BodyState &state, Vec3 point, Vec3 force,
                     chrono::ChVectorDynamic<> &residual)
    {
        const chrono::ChVariables &variables = body.Variables();
        if (variables.IsActive()) {
            const Vec3 torque = vec_cross(point, mat_unapply(state.axes, force));
            residual.segment<3>(variables.GetOffset()) += to_chrono(force).eigen();
            residual.segment<3>(variables.GetOffset() + 3) += to_chrono(torque).eigen();
        }
    }

    void IntLoadResidual_F(unsigned /*offset*/, chrono::ChVectorDynamic<> &residual,
                           double factor) override
    {
        Vec3 direction{};
        const double size = factor * state(direction).force;
        push(*m_body1, states[def.a], def.point_a, vec_scale(direction, size), residual);
        push(*m_body2, states[def.b], def.point_b, vec_scale(direction, -size), residual);
    }

    const std::vector<BodyState> &states;
    SpringDef def; /* with its points from the centres of mass, in the bodies' axes */
};

} // namespace strand
