/* Each JointType as the lightest of Chrono's links that is right. */
#pragma once

#include "dynamics/links.hpp"
#include "dynamics/mechanism.hpp"

namespace strand
{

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
        size_t size; /* of the item */
    };

    Saved saved{};
    Mechanism *mechanism = nullptr;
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

    void enter(Mechanism &entered)
    {
        mechanism = &entered;
        rows.clear();
        for (const Link &link : links) {
            const bool a_is_first = link.item->GetBody1() == links[0].item->GetBody1();
            const unsigned first = entered.add_joint(*link.item);
            for (unsigned index = first; index < entered.row_count(); index++) {
                auto &row = static_cast<chrono::ChConstraintTwo &>(entered.constraint(index));
                rows.push_back({index, (a_is_first ? row.Get_Cq_a() : row.Get_Cq_b()).data()});
                const Rule given = rule(index - first, index - first < link.distances);
                entered.set_tolerance(index, given.tolerance);
                if (given.is_compliant()) {
                    entered.add_bushing(index, given.stiffness, given.damping);
                }
            }
        }
        if (def.type == JOINT_BRAKE) {
            entered.add_limit(rows[0].index, &saved.drive);
        }
    }

    /* `a` and the Jacobians are those of the step's start. */
    void read_reaction(const BodyState &a, double inverse_step)
    {
        Vec3 force{};
        Vec3 torque{};
        for (const Row &row : rows) {
            const double size = mechanism->impulse(row.index) * inverse_step;
            force = vec_add_scaled(force, {row.on_a[0], row.on_a[1], row.on_a[2]}, size);
            torque = vec_add_scaled(torque, {row.on_a[3], row.on_a[4], row.on_a[5]}, size);
        }
        saved.reaction = {
            force, vec_sub(mat_apply(a.axes, torque), vec_cross(mat_apply(a.axes, arm), force))};
    }

    void list_memory(Footprint &footprint) const
    {
        footprint.add_from_to(saved, def.a);
        footprint.add(arm);
        footprint.add(rows);
        footprint.add_items(rows);
        for (const Link &link : links) {
            if (const auto *mate = dynamic_cast<const Mate *>(link.item.get())) {
                mate->list_memory(footprint);
            } else {
                footprint.add(link.item.get(), link.size);
            }
        }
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

    struct Rule {
        double tolerance = unlimited, stiffness = 0.0, damping = 0.0;

        bool is_compliant() const
        {
            return stiffness > 0.0 || damping > 0.0;
        }
    };

    Rule rule(unsigned row, bool is_distance) const
    {
        if (def.type == JOINT_BRAKE ||
            (is_drive() && row == (def.type == JOINT_ANGLE_DRIVE ? 5 : 2))) {
            return {};
        }
        /* A mate measures an angle by a quaternion, and so by its half. */
        const double per_radian = def.type == JOINT_UNIVERSAL ? 1.0 : 0.5;
        const Bushing &bushing = def.bushing;
        Rule result = {gap_tolerance, bushing.stiffness, bushing.damping};
        if (!is_distance) {
            result = {angle_tolerance * per_radian, bushing.angular_stiffness / square(per_radian),
                      bushing.angular_damping / square(per_radian)};
        }
        if (result.is_compliant()) {
            result.tolerance = unlimited;
        }
        return result;
    }

    void add_mate(unsigned held, const std::shared_ptr<Body> &first,
                  const std::shared_ptr<Body> &second, Pose frame)
    {
        const auto mate = std::make_shared<Mate>(held, first, second, frame);
        const int distances =
            mate->IsConstrainedX() + mate->IsConstrainedY() + mate->IsConstrainedZ();
        links.push_back({mate, static_cast<unsigned>(distances), sizeof *mate});
    }

    void add_distance(const std::shared_ptr<Body> &a, const std::shared_ptr<Body> &b)
    {
        require(vec_distance(def.frame.position, def.far_point) > gap_tolerance,
                "the two ends of a rod must lie apart");
        const auto link = std::make_shared<chrono::ChLinkDistance>();
        link->Initialize(a, b, false, to_chrono(def.frame.position), to_chrono(def.far_point));
        links.push_back({link, 1, sizeof *link});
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
            links.push_back({link, 3, sizeof *link});
        } else if (def.type == JOINT_DISTANCE) {
            add_distance(a, b);
        } else if (def.type == JOINT_REVOLUTE_SPHERICAL) {
            /* ChLinkRevoluteSpherical's second Jacobian is wrong, so that it opens as `a` turns. */
            add_distance(a, b);
            add_mate(Mate::Z, b, a, pose_of(def.far_point, def.frame.rotation));
        } else if (def.type == JOINT_BRAKE) {
            links.push_back(
                {std::make_shared<Brake>(*a, *b, to_chrono(def.frame)), 0, sizeof(Brake)});
        } else {
            add_mate(held_by(def.type), a, b, def.frame);
            set_drive(0.0);
        }
    }

    Pose rest; /* the frame from the centre of `b`, undriven */
    Vec3 arm;  /* from the centre of `a` to the origin, in its axes */
    std::vector<Row> rows;
};

} // namespace strand
