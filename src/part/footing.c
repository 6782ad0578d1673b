#include "part/footing.h"

#include "base/units.h"

static const double most_phase_per_step = 0.3; /* rad: leaves room for points that act together */
static const double damping_ratio = 0.5;
static const double most_load = 30.0; /* times the weight that the point carries */

Footing footing_for(double mass, double sag, double friction, double step)
{
    const double frequency = lesser(sqrt(EARTH_GRAVITY / sag), most_phase_per_step / step);
    return (Footing){.stiffness = mass * square(frequency),
                     .damping = 2.0 * damping_ratio * mass * frequency,
                     .friction = friction,
                     .cap = most_load * mass * EARTH_GRAVITY};
}

Vec3 footing_force(const Footing *footing, FootingState *state, const Ground *ground, Vec3 point,
                   Vec3 velocity, double step)
{
    const double below = ground_height(ground, point.x, point.y) - point.z;
    if (!(below > 0.0)) {
        *state = (FootingState){0};
        return vec3(0, 0, 0);
    }
    const Vec3 normal = ground_sample(ground, point.x, point.y).normal;
    const double push =
        footing->stiffness * below * normal.z - footing->damping * vec_dot(velocity, normal);
    state->load = clamp(push, 0.0, footing->cap);

    /* A spring along the ground, whose far end slips when it pulls harder than friction holds. */
    const Vec3 sliding = vec_reject(velocity, normal);
    const double grip = footing->friction * state->load;
    state->shear = vec_cap(vec_add_scaled(vec_reject(state->shear, normal), sliding, step),
                           grip / footing->stiffness);
    const Vec3 pull =
        vec_add_scaled(vec_scale(state->shear, -footing->stiffness), sliding, -footing->damping);
    return vec_add_scaled(vec_cap(pull, grip), normal, state->load);
}
