#include "vehicle/drive/driveline.h"

/* rad/s between two wheels, over which a Torsen differential goes from open to its full bias. */
static const double TORSEN_OPEN = 0.25;
static const double TORSEN_BIASED = 0.5;

static CouplingIndex add_clutch(Dynamics *dynamics, ShaftIndex a, ShaftIndex b)
{
    return dynamics_add_coupling(dynamics,
                                 &(CouplingDef){.type = COUPLING_CLUTCH, .shafts = {a, b}});
}

static CouplingIndex add_differential(Dynamics *dynamics, ShaftIndex box, ShaftIndex a,
                                      ShaftIndex b)
{
    return dynamics_add_coupling(
        dynamics, &(CouplingDef){.type = COUPLING_PLANETARY, .shafts = {box, a, b}, .ratio = -1.0});
}

static void build_shafts(Driveline *line, Dynamics *dynamics, BodyIndex chassis)
{
    const DrivelineSpec *spec = line->spec;
    line->driveshaft = dynamics_add_shaft(dynamics, spec->driveshaft_inertia);
    for (size_t i = 0; i < line->axle_count; i++) {
        DrivenAxle *axle = &line->axles[i];
        axle->shaft = line->axle_count == 1
                          ? line->driveshaft
                          : dynamics_add_shaft(dynamics, axle->spec.shaft_inertia);
        axle->box = dynamics_add_shaft(dynamics, axle->spec.box_inertia);
        dynamics_add_coupling(dynamics, &(CouplingDef){.type = COUPLING_ANGLED_GEARBOX,
                                                       .shafts = {axle->shaft, axle->box},
                                                       .body = chassis,
                                                       .directions = {spec->driveshaft_direction,
                                                                      spec->axle_direction},
                                                       .ratio = -axle->spec.ratio});
        axle->differential =
            add_differential(dynamics, axle->box, axle->wheels[0], axle->wheels[1]);
        axle->lock = add_clutch(dynamics, axle->wheels[0], axle->wheels[1]);
    }
    if (line->axle_count == 2) {
        const ShaftIndex front = line->axles[0].shaft;
        const ShaftIndex rear = line->axles[1].shaft;
        add_differential(dynamics, line->driveshaft, rear, front);
        line->axles[1].center_lock = add_clutch(dynamics, rear, front);
    }
}

/* A driveline without shafts is locked from wheel to wheel. */
static void build_wheel_locks(Driveline *line, Dynamics *dynamics)
{
    for (size_t i = 0; i < line->axle_count; i++) {
        DrivenAxle *axle = &line->axles[i];
        axle->lock = add_clutch(dynamics, axle->wheels[0], axle->wheels[1]);
        if (i > 0 && axle->spec.ratio == axle[-1].spec.ratio) {
            axle->center_lock = add_clutch(dynamics, axle->wheels[0], axle[-1].wheels[0]);
        }
    }
}

void driveline_build(Driveline *line, Dynamics *dynamics, const DriveDef *def, double lock_torque,
                     bool inverts_ratio)
{
    const DrivelineSpec *spec = def->driveline;
    *line = (Driveline){.spec = spec,
                        .axle_count = def->driven_count,
                        .axle_lock = spec->axle_lock,
                        .center_lock = spec->center_lock,
                        .inverts_ratio = inverts_ratio && !spec->has_shafts};
    const bool equal_shares = spec->axles[0].share + spec->axles[1].share == 0.0;
    for (size_t i = 0; i < line->axle_count; i++) {
        const size_t left = 2 * (size_t)def->driven_axles[i];
        line->axles[i] =
            (DrivenAxle){.spec = spec->axles[spec->axle_count > 0 ? i : 0],
                         .first_wheel = left,
                         .wheels = {def->wheels[left].shaft, def->wheels[left + 1].shaft},
                         .lock = DYNAMICS_NONE,
                         .center_lock = DYNAMICS_NONE};
        if (equal_shares) {
            line->axles[i].spec.share = 1.0 / (double)line->axle_count;
        }
    }
    if (lock_torque > 0.0) {
        line->axle_lock = lock_torque;
        line->center_lock = 2.0 * lock_torque * (spec->has_shafts ? driveline_ratio(line) : 1.0);
    }
    if (spec->has_shafts) {
        build_shafts(line, dynamics, def->chassis);
    } else if (lock_torque > 0.0) {
        build_wheel_locks(line, dynamics);
    }
}

static double speed_factor(const Driveline *line, const DrivenAxle *axle)
{
    return axle->spec.share * (line->inverts_ratio ? axle->spec.ratio : 1.0 / axle->spec.ratio);
}

double driveline_ratio(const Driveline *line)
{
    double factor = 0.0;
    for (size_t i = 0; i < line->axle_count; i++) {
        factor += speed_factor(line, &line->axles[i]);
    }
    return 1.0 / factor;
}

static double wheel_speed(const DrivenAxle *axle, const Dynamics *dynamics, int side)
{
    return -dynamics_shaft_speed(dynamics, axle->wheels[side]);
}

static double axle_speed(const DrivenAxle *axle, const Dynamics *dynamics)
{
    return 0.5 * (wheel_speed(axle, dynamics, 0) + wheel_speed(axle, dynamics, 1));
}

static double speed_from_wheels(const Driveline *line, const Dynamics *dynamics)
{
    double speed = 0.0;
    for (size_t i = 0; i < line->axle_count; i++) {
        speed += speed_factor(line, &line->axles[i]) * axle_speed(&line->axles[i], dynamics);
    }
    return speed;
}

double driveline_speed(const Driveline *line, const Dynamics *dynamics)
{
    return line->spec->has_shafts ? dynamics_shaft_speed(dynamics, line->driveshaft)
                                  : speed_from_wheels(line, dynamics);
}

void driveline_follow_wheels(const Driveline *line, Dynamics *dynamics)
{
    if (!line->spec->has_shafts) {
        return;
    }
    for (size_t i = 0; i < line->axle_count; i++) {
        const DrivenAxle *axle = &line->axles[i];
        const double speed = axle_speed(axle, dynamics);
        dynamics_set_shaft_speed(dynamics, axle->box, -speed);
        dynamics_set_shaft_speed(dynamics, axle->shaft, speed / axle->spec.ratio);
    }
    dynamics_set_shaft_speed(dynamics, line->driveshaft, speed_from_wheels(line, dynamics));
}

double torsen_left_share(double bias, double left_speed, double right_speed)
{
    const double closed =
        (fabs(left_speed - right_speed) - TORSEN_OPEN) / (TORSEN_BIASED - TORSEN_OPEN);
    const double now = lerp(1.0, bias, clamp(closed, 0.0, 1.0));
    return (fabs(left_speed) < fabs(right_speed) ? now : 1.0) / (1.0 + now);
}

static void split_torque(const DrivenAxle *axle, Dynamics *dynamics, double driveshaft_torque,
                         double *pair)
{
    const double torque = driveshaft_torque * axle->spec.share / axle->spec.ratio;
    pair[0] = torque * torsen_left_share(axle->spec.bias, wheel_speed(axle, dynamics, 0),
                                         wheel_speed(axle, dynamics, 1));
    pair[1] = torque - pair[0];
    dynamics_apply_shaft_torque(dynamics, axle->wheels[0], -pair[0]);
    dynamics_apply_shaft_torque(dynamics, axle->wheels[1], -pair[1]);
}

void driveline_apply(const Driveline *line, Dynamics *dynamics, double torque, bool locked,
                     double *wheel_torques)
{
    if (line->spec->has_shafts) {
        dynamics_apply_shaft_torque(dynamics, line->driveshaft, torque);
    }
    for (size_t i = 0; i < line->axle_count; i++) {
        const DrivenAxle *axle = &line->axles[i];
        if (!line->spec->has_shafts) {
            split_torque(axle, dynamics, torque, &wheel_torques[axle->first_wheel]);
        }
        if (axle->lock != DYNAMICS_NONE) {
            dynamics_set_coupling(dynamics, axle->lock, locked ? line->axle_lock : 0.0);
        }
        if (axle->center_lock != DYNAMICS_NONE) {
            dynamics_set_coupling(dynamics, axle->center_lock, locked ? line->center_lock : 0.0);
        }
    }
}

void driveline_observe(const Driveline *line, const Dynamics *dynamics, double *wheel_torques)
{
    const bool has_shafts = line->spec->has_shafts;
    for (size_t i = 0; i < line->axle_count; i++) {
        const DrivenAxle *axle = &line->axles[i];
        double *pair = &wheel_torques[axle->first_wheel];
        if (has_shafts) {
            pair[0] = pair[1] = -dynamics_coupling_torque(dynamics, axle->differential, 1);
        }
        if (axle->lock != DYNAMICS_NONE) {
            const double across = dynamics_coupling_torque(dynamics, axle->lock, 0);
            pair[0] -= across;
            pair[1] += across;
        }
        if (!has_shafts && i > 0 && axle->center_lock != DYNAMICS_NONE) {
            const double along = dynamics_coupling_torque(dynamics, axle->center_lock, 0);
            pair[0] -= along;
            wheel_torques[axle[-1].first_wheel] += along;
        }
    }
}
