/* Pac02Tire: the steady-state Magic Formula, as Chrono evaluates it. Within the formula Y points to
 * the right and Z down. */
#include "vehicle/tire/pac02.h"

#include "base/units.h"

static const double LEAST_SPEED = 0.1;             /* m/s: keeps slip finite */
static const double NEARLY_SQUARE = PI / 2 - 0.01; /* bounds the slip angle, and B x as well */

typedef struct Conditions {
    double load, nominal; /* N */
    double extra_load;    /* over the nominal one, as a share of it */
    double extra_pressure;
    double friction_scale;
    double radius;
    double slip, angle;
} Conditions;

/* One direction without slip in the other. */
typedef struct Pure {
    double force;
    double peak, stiffness; /* N, and N for unit slip */
    double shift, offset;   /* of the curve: along the slip, and in N */
    double steepness;       /* B C */
} Pure;

static double magic_angle(double shape, double curvature, double stretched)
{
    return shape * atan(stretched - lesser(curvature, 1.0) * (stretched - atan(stretched)));
}

static double ratio_or_zero(double above, double below)
{
    return fabs(below) > 1e-12 ? above / below : 0.0;
}

static double cos_atan(double value)
{
    return 1.0 / sqrt(1.0 + square(value));
}

static Pure with_force(Pure pure, double shape, double curvature, double slip)
{
    const double stretch = pure.stiffness / (shape * pure.peak + 0.1);
    const double stretched = clamp(stretch * (slip + pure.shift), -NEARLY_SQUARE, NEARLY_SQUARE);
    pure.steepness = stretch * shape;
    pure.force = pure.peak * sin(magic_angle(shape, curvature, stretched)) + pure.offset;
    return pure;
}

static Pure pure_along(const Pac02 *p, const Conditions *now)
{
    const double extra = now->extra_load;
    const double pressure = now->extra_pressure;
    const Pure pure = {
        .peak = now->load * fabs(now->friction_scale * (p->PDX1 + p->PDX2 * extra) * p->LMUX *
                                 (1.0 + (p->PPX3 + p->PPX4 * pressure) * pressure)),
        .stiffness = now->load * (p->PKX1 + p->PKX2 * extra) * exp(lesser(p->PKX3 * extra, 10)) *
                     p->LKX * (1.0 + (p->PPX1 + p->PPX2 * pressure) * pressure),
        .shift = (p->PHX1 + p->PHX2 * extra) * p->LHX,
        .offset = now->load * (p->PVX1 + p->PVX2 * extra) * p->LVX * p->LMUX};
    const double curvature = (p->PEX1 + (p->PEX2 + p->PEX3 * extra) * extra) * p->LEX *
                             (1.0 - p->PEX4 * sign_of(now->slip + pure.shift));
    return with_force(pure, p->PCX1 * p->LCX, curvature, now->slip);
}

static Pure pure_across(const Pac02 *p, const Conditions *now)
{
    const double extra = now->extra_load;
    const double pressure = now->extra_pressure;
    const double share =
        ratio_or_zero(now->load, p->PKY2 * now->nominal * (1.0 + p->PPY2 * pressure));
    const Pure pure = {.peak = now->load *
                               fabs(now->friction_scale * (p->PDY1 + p->PDY2 * extra) * p->LMUY *
                                    (1.0 + (p->PPY3 + p->PPY4 * pressure) * pressure)),
                       .stiffness = p->PKY1 * now->nominal * (1.0 + p->PPY1 * pressure) * p->LMUY *
                                    2.0 * share / (1.0 + square(share)),
                       .shift = (p->PHY1 + p->PHY2 * extra) * p->LHY,
                       .offset = now->load * (p->PVY1 + p->PVY2 * extra) * p->LVY * p->LMUY};
    const double curvature =
        (p->PEY1 + p->PEY2 * extra) * p->LEY * (1.0 - p->PEY3 * sign_of(now->angle + pure.shift));
    return with_force(pure, p->PCY1 * p->LCY, curvature, now->angle);
}

/* The slip angle that is worth this one together with some slip along. */
static double equivalent_angle(double angle, double along)
{
    return along == 0.0 ? angle : copysign(atan(length_of(tan(angle), along)), angle);
}

/* The trail's and the residual moment. `along` is the longitudinal slip in lateral terms. */
static double aligning_moment(const Pac02 *p, const Conditions *now, const Pure *across,
                              double side_force, double along)
{
    const double extra = now->extra_load;
    const double softening = ratio_or_zero(p->LKY, p->LMUY);
    const double trail_angle = now->angle + p->QHZ1 + p->QHZ2 * extra;
    const double stretch = fabs((p->QBZ1 + (p->QBZ2 + p->QBZ3 * extra) * extra) * softening);
    const double curvature = (p->QEZ1 + (p->QEZ2 + p->QEZ3 * extra) * extra) *
                             (1.0 + p->QEZ4 * (2.0 / PI) * atan(stretch * p->QCZ1 * trail_angle));
    const double trail =
        now->load / now->nominal * (p->QDZ1 + p->QDZ2 * extra) * p->LTR *
        (1.0 - p->QPZ1 * now->extra_pressure) *
        cos(magic_angle(p->QCZ1, curvature, stretch * equivalent_angle(trail_angle, along)));

    const double residual_angle =
        now->angle + across->shift + ratio_or_zero(across->offset, across->stiffness);
    const double residual = now->load * (p->QDZ6 + p->QDZ7 * extra) * p->LRES * p->LMUY *
                            cos_atan((p->QBZ9 * softening + p->QBZ10 * across->steepness) *
                                     equivalent_angle(residual_angle, along));
    return now->radius * (residual - trail * side_force) * cos(now->angle);
}

typedef struct Forces {
    double x, y, aligning;
} Forces;

/* Each force is drawn in to the ellipse of the two peaks, in the direction of the slip. */
static Forces combine_by_ellipse(const Pac02 *p, const Conditions *now, const Pure *along,
                                 const Pure *across)
{
    const double x =
        fabs(now->slip + along->shift + ratio_or_zero(along->offset, along->stiffness));
    const double y =
        fabs(sin(now->angle + across->shift + ratio_or_zero(across->offset, across->stiffness)));
    const double used_x = ratio_or_zero(along->force - along->offset, across->peak);
    const double used_y = ratio_or_zero(across->force - across->offset, along->peak);
    Forces forces = {.x = along->force * ratio_or_zero(x, length_of(x, y * used_x)),
                     .y = across->force * ratio_or_zero(y, length_of(y, x * used_y))};
    forces.aligning = aligning_moment(p, now, across, forces.y, 0.0);
    return forces;
}

/* What is left of a force when there is `slip` in the other direction. */
static double weighting(double stretch, double shape, double curvature, double shift, double slip)
{
    return ratio_or_zero(cos(magic_angle(shape, curvature, stretch * (slip + shift))),
                         cos(magic_angle(shape, curvature, stretch * shift)));
}

static Forces combine_by_weights(const Pac02 *p, const Conditions *now, const Pure *along,
                                 const Pure *across)
{
    const double extra = now->extra_load;
    const double x =
        along->force * weighting(fabs(p->RBX1 * cos_atan(p->RBX2 * now->slip) * p->LXAL), p->RCX1,
                                 p->REX1 + p->REX2 * extra, p->RHX1, now->angle);
    const double y =
        across->force * weighting(p->RBY1 * cos_atan(p->RBY2 * (now->angle - p->RBY3)) * p->LYKA,
                                  p->RCY1, p->REY1 + p->REY2 * extra, p->RHY1 + p->RHY2 * extra,
                                  now->slip);
    const double induced = across->peak * (p->RVY1 + p->RVY2 * extra) * p->LVYKA *
                           cos_atan(p->RVY4 * now->angle) *
                           sin(p->RVY5 * atan(p->RVY6 * now->slip));
    const double arm = (p->SSZ1 + p->SSZ2 * (y + induced) / now->nominal) * now->radius * p->LS;
    const double slip = now->slip * ratio_or_zero(along->stiffness, across->stiffness);
    return (Forces){x, y + induced, aligning_moment(p, now, across, y, slip) + arm * x};
}

static Forces combine(const Pac02 *p, const Conditions *now, const Pure *along, const Pure *across)
{
    if (p->mode == 4) {
        return p->ellipse ? combine_by_ellipse(p, now, along, across)
                          : combine_by_weights(p, now, along, across);
    }
    Forces forces = {.x = p->mode == 1 || p->mode == 3 ? along->force : 0.0};
    if (p->mode >= 2) {
        forces.y = across->force;
        forces.aligning = aligning_moment(p, now, across, forces.y, 0.0);
    }
    return forces;
}

static double overturning_moment(const Pac02 *p, const Conditions *now, double side_force)
{
    const double side = side_force / now->nominal;
    const double curved = p->QSX4 * cos(p->QSX5 * atan(square(now->load / now->nominal))) *
                          sin(p->QSX8 * atan(p->QSX9 * side));
    return now->radius * now->load * (p->QSX1 * p->LVMX + p->QSX3 * side + curved) * p->LMX;
}

static double rolling_moment(const Pac02 *p, const Conditions *now, double traction, double speed)
{
    const double fast = speed / sqrt(EARTH_GRAVITY * now->radius);
    const double resistance = p->QSY1 + p->QSY2 * traction / p->nominal_load + p->QSY3 * fast +
                              p->QSY4 * square(square(fast));
    return now->radius * now->load * resistance * pow(now->load / p->nominal_load, p->QSY7) *
           pow(p->inflation, p->QSY8) * p->LMY;
}

Grip pac02_grip(const TireSpec *spec, const Patch *patch)
{
    const Pac02Pair *pair = spec->parameters;
    const Pac02 *p = patch->left ? &pair->left : &pair->right;
    const double speed = fabs(patch->forward) + LEAST_SPEED;
    const double nominal = p->nominal_load * p->LFZO;
    const Conditions now = {
        .load = patch->load,
        .nominal = nominal,
        .extra_load = patch->load / nominal - 1.0,
        .extra_pressure = p->inflation / p->LIP - 1.0,
        .friction_scale = friction_scale(patch, p->test_road),
        .radius = spec->radius,
        .slip = clamp(-patch->slide_x / speed, -1.0, 1.0),
        .angle = clamp(atan2(-patch->slide_y, speed), -NEARLY_SQUARE, NEARLY_SQUARE)};
    const Pure along = pure_along(p, &now);
    const Pure across = pure_across(p, &now);
    const Forces forces = combine(p, &now, &along, &across);
    return (Grip){.x = forces.x,
                  .y = -forces.y,
                  .slope_x = fabs(along.stiffness) / speed,
                  .slope_y = fabs(across.stiffness) / speed,
                  .holding = now.friction_scale * patch->load,
                  .rolling =
                      -rolling_moment(p, &now, forces.x, fabs(patch->forward)) * tanh(patch->spin),
                  .tilting = overturning_moment(p, &now, forces.y),
                  .aligning = -forces.aligning};
}
