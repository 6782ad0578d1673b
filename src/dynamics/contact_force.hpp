/* The force between solid shapes: Chrono's smooth contact (Hertz), kept stable at any mass. */
#pragma once

#include "dynamics/bodies.hpp"
#include "dynamics/collision.hpp"

namespace strand
{

class ContactLaw
{
public:
    struct Side {
        const Body &body;
        const BodyState &state;
        size_t contact_count;
    };

    ContactLaw()
    {
        const auto material = std::make_shared<chrono::ChContactMaterialSMC>();
        material->SetYoungModulus(young_modulus);
        material->SetRestitution(restitution);
        chrono::ChContactMaterialCompositionStrategy strategy;
        pair = chrono::ChContactMaterialCompositeSMC(&strategy, material, material);
    }

    /* On `a`. */
    Vec3 force(const chrono::ChSystemSMC &system, const Touch &touch, const Side &a, const Side &b)
    {
        const Vec3 velocity = vec_sub(body_velocity_at(&a.state, touch.point),
                                      body_velocity_at(&b.state, touch.point));
        pair.mu_eff = static_cast<float>(lesser(touch.friction_a, touch.friction_b));
        const chrono::ChVector3d point = to_chrono(touch.point);
        const Vec3 smooth = from_chrono(
            system.GetContactForceTorqueAlgorithm()
                .CalculateForceTorque(system, to_chrono(touch.normal), point, point, chrono::VNULL,
                                      to_chrono(velocity), pair, touch.depth, radius, b.state.mass,
                                      a.state.mass, nullptr, nullptr)
                .force);

        /* An explicit step would shoot a light body out, so neither part may do more in one step
         * than stop the motion and ease the overlap. */
        const double step = system.GetStep();
        const auto force_to_change = [&](Vec3 direction, double speed) {
            return speed / (step * (mobility(a, touch.point, direction) +
                                    mobility(b, touch.point, direction)));
        };
        const double parting = lesser(easing_share * touch.depth / step, parting_speed);
        const double pressure =
            clamp(force_to_change(touch.normal, parting - vec_dot(velocity, touch.normal)), 0.0,
                  vec_dot(smooth, touch.normal));
        const Vec3 sliding = vec_reject(velocity, touch.normal);
        const double grip =
            lesser(pair.mu_eff * pressure, force_to_change(vec_unit(sliding), vec_length(sliding)));
        return vec_add_scaled(vec_cap(vec_reject(smooth, touch.normal), grip), touch.normal,
                              pressure);
    }

private:
    static constexpr float young_modulus = 1e7F; /* Pa: a car sinks 2 cm; 1e8 chatters at 2 ms */
    static constexpr float restitution = 0.1F;
    static constexpr double radius = 0.1;        /* m: Chrono's curvature at every contact */
    static constexpr double easing_share = 0.2;  /* of an overlap, in one step */
    static constexpr double parting_speed = 2.0; /* m/s */

    /* 1/kg: how the point gives along a direction when all the body's contacts push alike. */
    static double mobility(const Side &side, Vec3 point, Vec3 direction)
    {
        if (side.body.IsFixed()) {
            return 0.0;
        }
        const Vec3 lever =
            mat_unapply(side.state.axes, vec_cross(vec_sub(point, side.state.center), direction));
        return static_cast<double>(side.contact_count) *
               (1.0 / side.state.mass +
                vec_dot(lever, mat_apply(side.body.inverse_inertia, lever)));
    }

    chrono::ChContactMaterialCompositeSMC pair;
};

} // namespace strand
