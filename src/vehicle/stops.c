/* Stops that keep a hanging wheel from dropping, and its steering from flipping over. */
#include "vehicle/vehicle_state.h"

static const double STEERING_MARGIN_DEG = 5.0;
static const double LEAST_STEERING_DEG = 45.0;
static const double STOP_PHASE = 0.25;  /* rad per step of the lightest mass on a stop */
static const double STOP_DAMPING = 0.7; /* of critical */
static const double REBOUND_CAP = 8.0;  /* times a wheel's share of the weight */
static const double STEERING_CAP = 2.0; /* times that share, at the lever of the tyre's radius */

static Stop make_stop(double limit, double inertia, double cap, double step)
{
    const double frequency = STOP_PHASE / step;
    return (Stop){limit, inertia * square(frequency), 2.0 * STOP_DAMPING * inertia * frequency,
                  cap};
}

/* The derived stop begins where the wheel hangs freely, so no wheel that carries load meets it. */
static Status design_rebound(Vehicle *vehicle, int wheel, double wanted, double step, Error *error)
{
    Mechanism *mechanism = &vehicle->model.mechanism;
    const WheelStance *stance = &vehicle->stance.wheels[wheel];
    Strut *damper = &mechanism->struts.items[mechanism->hubs[wheel].damper];
    const double shortest =
        lesser(vec_distance(damper->span.from, damper->span.to), stance->damper_length);
    if (wanted > 0.0 && wanted <= shortest) {
        return BAD_INPUT(error,
                         "assists.rebound_length: is %g m, but must be above the %.3f m of the "
                         "damper at wheel %d",
                         wanted, shortest, wheel);
    }
    /* A damper that shortens as its wheel drops can hold no rebound stop. */
    if (wanted > 0.0 || stance->hanging_length > stance->damper_length) {
        damper->law.rebound_stop =
            make_stop(wanted > 0.0 ? wanted : stance->hanging_length, vehicle->paddles[wheel].mass,
                      REBOUND_CAP * wheel_share(vehicle), step);
    }
    return STRAND_OK;
}

static void design_steering(Vehicle *vehicle, int wheel, double wanted_deg, double step)
{
    const Mechanism *mechanism = &vehicle->model.mechanism;
    const BodyDef *spindle = &mechanism->links.items[mechanism->hubs[wheel].spindle].body;
    const double derived_deg =
        greater(degrees(vehicle->stance.wheels[wheel].widest_steer) + STEERING_MARGIN_DEG,
                LEAST_STEERING_DEG);
    vehicle->steering_stops[wheel] =
        make_stop(radians(wanted_deg > 0.0 ? wanted_deg : derived_deg), spindle->inertia.z.z,
                  STEERING_CAP * wheel_share(vehicle) * vehicle->wheel_infos[wheel].radius, step);
}

Status stops_design(Vehicle *vehicle, const strand_assists_def *assists, double step, Error *error)
{
    for (int i = 0; i < vehicle->info.wheel_count; i++) {
        const Hub *hub = &vehicle->model.mechanism.hubs[i];
        if (assists->rebound_stop && hub->damper >= 0) {
            TRY(design_rebound(vehicle, i, assists->rebound_length, step, error));
        }
        if (assists->steering_stop && hub->steered) {
            design_steering(vehicle, i, assists->steering_stop_deg, step);
        }
    }
    return STRAND_OK;
}

void stops_apply_forces(const Vehicle *vehicle)
{
    const Assembly *assembly = &vehicle->assembly;
    for (int i = 0; i < vehicle->info.wheel_count; i++) {
        const Stop *stop = &vehicle->steering_stops[i];
        const double angle = stop->cap > 0.0 ? assembly_steer_angle(assembly, i) : 0.0;
        if (fabs(angle) <= stop->limit) {
            continue;
        }
        const Hub *hub = &assembly->mechanism->hubs[i];
        const BodyState *carrier = assembly_state(assembly, hub->carrier);
        const Vec3 outward =
            vec_scale(mat_apply(carrier->axes, hub->kingpin), copysign(1.0, angle));
        const Vec3 turning =
            vec_sub(carrier->angular_velocity, assembly_state(assembly, CHASSIS)->angular_velocity);
        const Vec3 torque =
            vec_scale(outward, stop_force(stop, fabs(angle), vec_dot(turning, outward)));
        dynamics_apply_torque(assembly->dynamics, assembly_body(assembly, hub->carrier),
                              vec_neg(torque));
        dynamics_apply_torque(assembly->dynamics, assembly_body(assembly, CHASSIS), torque);
    }
}
