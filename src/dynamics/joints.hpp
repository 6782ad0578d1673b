/* Each JointType as the lightest of Chrono's links that is right, and springs. */
#pragma once

#include "dynamics/bodies.hpp"
#include "dynamics/system.hpp"

namespace strand
{

/* Its second frame can be moved: a motor without the count of turns that Chrono's hide. */
class Mate final : public chrono::ChLinkMateGeneric
{
public:
    enum Held : unsigned { X = 1, Y = 2, Z = 4, RX = 8, RY = 16, RZ = 32, POINT = 7, ALL = 63 };

    explicit Mate(unsigned held)
        : ChLinkMateGeneric(held & X, held & Y, held & Z, held & RX, held & RY, held & RZ)
    {
    }

    void move_second_frame(Pose frame)
    {
        m_frame2 = to_chrono(frame);
    }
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

class Joint
{
public:
    struct Saved {
        double drive;
        Load reaction; /* on `a`, about the joint's origin */
    };

    /* Its rows hold `distances` lengths first, and then angles. */
    struct Link {
        std::shared_ptr<chrono::ChLink> item;
        unsigned distances;
    };

    Saved saved{};
    JointDef def;
    std::vector<Link> links;

    Joint(const JointDef &given, const std::shared_ptr<Body> &a, const std::shared_ptr<Body> &b)
        : def(given)
    {
        require(a != b, "a joint needs two different bodies");
        require(pose_is_sound(def.frame) && vec_is_finite(def.far_point),
                "a joint's frame must be finite");
        for (const double rate : {def.bushing.stiffness, def.bushing.damping,
                                  def.bushing.angular_stiffness, def.bushing.angular_damping}) {
            require(rate >= 0.0 && std::isfinite(rate), "a bushing's rates must be 0 or more");
        }
        def.frame.rotation = quat_unit(def.frame.rotation);
        arm = pose_unapply(from_chrono(a->GetCoordsys()), def.frame.position);
        rest = pose_mul(pose_inverse(from_chrono(b->GetCoordsys())), def.frame);
        add_links(a, b);
    }

    bool is_drive() const
    {
        return def.type == JOINT_ANGLE_DRIVE || def.type == JOINT_LINEAR_DRIVE;
    }

    void set_drive(double value)
    {
        saved.drive = value;
        if (is_drive()) {
            const Vec3 z = {0.0, 0.0, 1.0};
            const Pose moved = def.type == JOINT_ANGLE_DRIVE
                                   ? pose_of({}, quat_about(z, value))
                                   : pose_of(vec_scale(z, value), quat_identity());
            static_cast<Mate &>(*links[0].item).move_second_frame(pose_mul(rest, moved));
        }
    }

    /* Finds its rows in the prepared system, and gives them their rules. */
    void bind(System &system)
    {
        rows.clear();
        for (const Link &link : links) {
            const bool a_is_first = link.item->GetBody1() == links[0].item->GetBody1();
            for (unsigned k = 0; k < link.item->GetNumConstraints(); k++) {
                const unsigned index = link.item->GetOffset_L() + k;
                auto &row = static_cast<chrono::ChConstraintTwo &>(system.constraint(index));
                rows.push_back({index, (a_is_first ? row.Get_Cq_a() : row.Get_Cq_b()).data()});
                system.rules[index] = rule(k, k < link.distances);
            }
        }
    }

    /* `a` and the Jacobians are those of the step's start. */
    void read_reaction(const System &system, const BodyState &a, double inverse_step)
    {
        Vec3 force{};
        Vec3 torque{};
        for (const Row &row : rows) {
            const double size = system.impulse(row.index) * inverse_step;
            force = vec_add_scaled(force, {row.on_a[0], row.on_a[1], row.on_a[2]}, size);
            torque = vec_add_scaled(torque, {row.on_a[3], row.on_a[4], row.on_a[5]}, size);
        }
        saved.reaction = {
            force, vec_sub(mat_apply(a.axes, torque), vec_cross(mat_apply(a.axes, arm), force))};
    }

    double gap() const
    {
        double sum = 0.0;
        for (const Link &link : links) {
            link.item->Update(0.0, no_visuals);
            const chrono::ChVectorDynamic<> violation = link.item->GetConstraintViolation();
            for (unsigned k = 0; k < link.distances; k++) {
                sum += rule(k, true).tolerance < unlimited ? square(violation[k]) : 0.0;
            }
        }
        return std::sqrt(sum);
    }

private:
    static constexpr double gap_tolerance = 5e-5;   /* m along each axis, so under 0.1 mm in all */
    static constexpr double angle_tolerance = 2e-3; /* rad */

    struct Row {
        unsigned index;
        const double *on_a;
    };

    RowRule rule(unsigned row, bool is_distance) const
    {
        if (def.type == JOINT_BRAKE) {
            return {unlimited, 0.0, 0.0, &saved.drive};
        }
        if (is_drive() && row == (def.type == JOINT_ANGLE_DRIVE ? 5 : 2)) {
            return {};
        }
        /* A mate measures an angle by a quaternion, and so by its half. */
        const double per_radian = def.type == JOINT_UNIVERSAL ? 1.0 : 0.5;
        const Bushing &bushing = def.bushing;
        RowRule result = {gap_tolerance, bushing.stiffness, bushing.damping};
        if (!is_distance) {
            result = {angle_tolerance * per_radian, bushing.angular_stiffness / square(per_radian),
                      bushing.angular_damping / square(per_radian)};
        }
        if (result.stiffness > 0.0 || result.damping > 0.0) {
            result.tolerance = unlimited;
        }
        return result;
    }

    void add_mate(unsigned held, const std::shared_ptr<Body> &first,
                  const std::shared_ptr<Body> &second, Pose frame)
    {
        const auto mate = std::make_shared<Mate>(held);
        mate->Initialize(first, second, to_chrono(frame));
        const int distances =
            mate->IsConstrainedX() + mate->IsConstrainedY() + mate->IsConstrainedZ();
        links.push_back({mate, static_cast<unsigned>(distances)});
    }

    void add_distance(const std::shared_ptr<Body> &a, const std::shared_ptr<Body> &b)
    {
        require(vec_distance(def.frame.position, def.far_point) > gap_tolerance,
                "the two ends of a rod must lie apart");
        const auto link = std::make_shared<chrono::ChLinkDistance>();
        link->Initialize(a, b, false, to_chrono(def.frame.position), to_chrono(def.far_point));
        links.push_back({link, 1});
    }

    static unsigned held_by(JointType type)
    {
        switch (type) {
        case JOINT_SPHERICAL:
            return Mate::POINT;
        case JOINT_REVOLUTE:
            return Mate::ALL & ~Mate::RZ;
        case JOINT_PRISMATIC:
            return Mate::ALL & ~Mate::Z;
        case JOINT_CYLINDRICAL:
            return Mate::ALL & ~(Mate::Z | Mate::RZ);
        case JOINT_REVOLUTE_PRISMATIC:
            return Mate::ALL & ~(Mate::X | Mate::RZ);
        case JOINT_POINT_LINE:
            return Mate::Y | Mate::Z;
        case JOINT_POINT_PLANE:
            return Mate::Z;
        default:
            return Mate::ALL;
        }
    }

    void add_links(const std::shared_ptr<Body> &a, const std::shared_ptr<Body> &b)
    {
        if (def.type == JOINT_UNIVERSAL) {
            const auto link = std::make_shared<chrono::ChLinkUniversal>();
            link->Initialize(a, b, to_chrono(def.frame));
            links.push_back({link, 3});
        } else if (def.type == JOINT_DISTANCE) {
            add_distance(a, b);
        } else if (def.type == JOINT_REVOLUTE_SPHERICAL) {
            /* ChLinkRevoluteSpherical's second Jacobian is wrong, so that it opens as `a` turns. */
            add_distance(a, b);
            add_mate(Mate::Z, b, a, pose_of(def.far_point, def.frame.rotation));
        } else if (def.type == JOINT_BRAKE) {
            links.push_back({std::make_shared<Brake>(*a, *b, to_chrono(def.frame)), 0});
        } else {
            add_mate(held_by(def.type), a, b, def.frame);
            set_drive(0.0);
        }
    }

    Vec3 arm;  /* from the centre of `a` to the origin, in its axes */
    Pose rest; /* the frame from the centre of `b`, undriven */
    std::vector<Row> rows;
};

class Spring
{
public:
    SpringDef def; /* with its points in the bodies' reference frames */
    std::shared_ptr<chrono::ChLinkTSDA> link = std::make_shared<chrono::ChLinkTSDA>();

    Spring(const SpringDef &given, const std::shared_ptr<Body> &a, const std::shared_ptr<Body> &b)
        : def(given)
    {
        require(def.law != nullptr, "a spring needs a law");
        require(vec_is_finite(def.point_a) && vec_is_finite(def.point_b),
                "a spring's ends must be finite");
        link->Initialize(a, b, false, to_chrono(def.point_a), to_chrono(def.point_b));
        link->RegisterForceFunctor(std::make_shared<Law>(def));
        def.point_a = vec_add(from_chrono(link->GetPoint1Rel()), a->offset);
        def.point_b = vec_add(from_chrono(link->GetPoint2Rel()), b->offset);
    }

    SpringState state(const BodyState &a, const BodyState &b) const
    {
        const Vec3 from = body_point(&a, def.point_a);
        const Vec3 to = body_point(&b, def.point_b);
        const double length = vec_distance(from, to);
        const double rate = vec_dot(vec_unit(vec_sub(to, from)),
                                    vec_sub(body_velocity_at(&b, to), body_velocity_at(&a, from)));
        return {length, rate, def.law(def.context, length, rate)};
    }

private:
    struct Law final : chrono::ChLinkTSDA::ForceFunctor {
        explicit Law(const SpringDef &spring) : law(spring.law), context(spring.context)
        {
        }

        double evaluate(double /*time*/, double /*rest_length*/, double length, double rate,
                        const chrono::ChLinkTSDA & /*link*/) override
        {
            return law(context, length, rate);
        }

        SpringLaw *law;
        const void *context;
    };
};

} // namespace strand
