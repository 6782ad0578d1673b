#include "parasail/aero.h"

static const double CLOTH_SHARE = 0.1; /* of the canopy body's mass; the rest hangs at the yoke */
static const double LIFT_SLOPE = 1.0;  /* of the trim's lift, for each radian of attack */
static const double LEAST_LIFT = 0.4;  /* of the trim's */
static const double MOST_LIFT = 1.3;
static const double SIDE_SLOPE = 0.3;    /* 1/rad */
static const double VANE_SLOPE = 0.03;   /* 1/rad, on area times diameter */
static const double VANE_DAMPING = 0.03; /* on the yaw rate times diameter over airspeed */
static const double LINEAR_RANGE = 0.7;  /* rad of sideslip */
static const double STEEPEST_FLOW = 0.3; /* cosine: in a steeper fall the lift fades */
static const double FASTEST_FLOW = 50.0; /* m/s: no force grows beyond this */

double canopy_cloth(const strand_parasail_def *def)
{
    return def->suspension - def->hang;
}

double canopy_center(const strand_parasail_def *def)
{
    return CLOTH_SHARE * canopy_cloth(def);
}

double canopy_diameter(const strand_parasail_def *def)
{
    return 2.0 * sqrt(def->area / PI);
}

/* Two masses on a rod, the upper one a disc. */
Vec3 canopy_inertia(const strand_parasail_def *def)
{
    const double cloth = CLOTH_SHARE * def->mass;
    const double disc = cloth * square(canopy_diameter(def)) / 8.0;
    const double swing = cloth * (1.0 - CLOTH_SHARE) * square(canopy_cloth(def)) + 0.5 * disc;
    return vec3(swing, swing, disc);
}

/* The lift stands at right angles to the flow in the vertical plane, whatever the attitude: tied to
 * the body's axis it would have no restoring moment. */
CanopyLoad aero_canopy(const strand_parasail_def *def, double density, Mat3 axes, Vec3 velocity,
                       Vec3 spin)
{
    CanopyLoad load = {.airspeed = vec_length(velocity)};
    const Vec3 ahead = vec_unit(velocity);
    const Vec3 local = mat_unapply(axes, ahead);
    load.attack = asin(clamp(-local.z, -1.0, 1.0));
    load.sideslip = load.airspeed > 0.0 ? atan2(local.y, local.x) : 0.0;

    const double speed = lesser(load.airspeed, FASTEST_FLOW);
    const double flux = 0.5 * density * def->area * speed;
    const double off_trim = load.attack - atan2(def->drag, def->lift);
    const Vec3 up = vec_reject(vec3(0, 0, 1), ahead);
    const Vec3 lifted = vec_scale(up, 1.0 / greater(vec_length(up), STEEPEST_FLOW));
    const double lift =
        flux * speed * def->lift * clamp(1.0 + LIFT_SLOPE * off_trim, LEAST_LIFT, MOST_LIFT);
    const double side = flux * speed * SIDE_SLOPE * clamp(local.y, -LINEAR_RANGE, LINEAR_RANGE);
    load.lift = lift * vec_length(lifted);
    load.drag = flux * speed * def->drag;
    load.force = vec_add_scaled(vec_scale(lifted, lift), ahead, -load.drag);
    load.force = vec_add_scaled(load.force, vec_reject(axes.y, ahead), -side);

    const double diameter = canopy_diameter(def);
    const double turning = VANE_SLOPE * speed * clamp(load.sideslip, -LINEAR_RANGE, LINEAR_RANGE);
    const double damping =
        VANE_DAMPING * clamp(diameter * vec_dot(spin, axes.z), -FASTEST_FLOW, FASTEST_FLOW);
    load.torque = vec_scale(axes.z, flux * diameter * (turning - damping));
    return load;
}

static Vec3 form_drag(double density, double drag_area, Vec3 velocity)
{
    const Vec3 flow = vec_cap(velocity, FASTEST_FLOW);
    return vec_scale(flow, -0.5 * density * drag_area * vec_length(flow));
}

/* The cross-flow principle: only the flow across a rope counts. */
Vec3 aero_link(const strand_parasail_def *def, double density, Vec3 axis, Vec3 velocity)
{
    const double area = def->line_diameter * def->line_length / def->links;
    return form_drag(density, def->line_drag * area, vec_reject(velocity, axis));
}

Vec3 aero_pilot(const strand_parasail_def *def, double density, Vec3 velocity)
{
    return form_drag(density, def->pilot_drag_area * def->pilot_body_mass / def->pilot_mass,
                     velocity);
}
