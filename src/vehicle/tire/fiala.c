/* FialaTire: a brush whose friction falls from adhesion to sliding with the combined slip. */
#include "vehicle/tire/law.h"

static const double LEAST_SPEED = 0.01; /* m/s: keeps slip finite */

typedef struct Fiala {
    double slip_stiffness;      /* N */
    double cornering_stiffness; /* N/rad */
    double adhesion, sliding;   /* coefficients of friction */
    double rolling_arm;         /* m */
    double test_road;
} Fiala;

static void read_carcass(Node parameters, Carcass *carcass)
{
    carcass->damping = node_not_negative(parameters, "Vertical Damping");
    carcass->stiffness = node_positive(parameters, "Vertical Stiffness");
    const char *const key = "Vertical Curve Data";
    if (!node_has(parameters, key)) {
        return;
    }
    const Table curve = node_table(parameters, key, 1, 1);
    if (curve.count < 2 || curve.points[curve.count - 1].y <= curve.points[curve.count - 2].y) {
        node_fail(parameters, key, "needs two points or more, and a load that rises at the end");
    }
    carcass->curve = curve;
    carcass->stiffness = 0.0;
}

void fiala_read(Node file, TireSpec *spec)
{
    Fiala *tire = reader_take(file.reader, 1, sizeof *tire);
    if (!tire) {
        return;
    }
    const Node parameters = node_get(file, "Fiala Parameters");
    spec->parameters = tire;
    spec->mass = node_positive(file, "Mass");
    spec->inertia = node_positive_vector(file, "Inertia");
    spec->radius = node_positive(parameters, "Unloaded Radius");
    spec->width = node_positive(parameters, "Width");
    read_carcass(parameters, &spec->carcass);
    tire->slip_stiffness = node_positive(parameters, "CSLIP");
    tire->cornering_stiffness = node_positive(parameters, "CALPHA");
    tire->adhesion = node_between(parameters, "UMAX", 0.01, 10);
    tire->sliding = node_between(parameters, "UMIN", 0.01, 10);
    tire->rolling_arm = node_not_negative(parameters, "Rolling Resistance");
    tire->test_road = test_road_read(file);
}

Grip fiala_grip(const TireSpec *spec, const Patch *patch)
{
    const Fiala *tire = spec->parameters;
    const double speed = greater(fabs(patch->forward), LEAST_SPEED);
    const double slip = -patch->slide_x / speed;
    const double side_slip = patch->slide_y / speed; /* the slip angle's tangent */
    const double scale = friction_scale(patch, tire->test_road);
    const double limit = scale * patch->load *
                         lerp(tire->adhesion, tire->sliding, lesser(length_of(slip, side_slip), 1));
    const double started = sine_step(spec->law->begins, spec->law->complete, speed);
    Grip grip = {.slope_x = tire->slip_stiffness / speed,
                 .slope_y = tire->cornering_stiffness / speed,
                 .holding = scale * tire->adhesion * patch->load,
                 .rolling = -started * tire->rolling_arm * patch->load * sign_of(patch->spin)};

    const double elastic = tire->slip_stiffness * fabs(slip);
    grip.x =
        sign_of(slip) * (elastic < 0.5 * limit ? elastic : limit - 0.25 * square(limit) / elastic);

    /* The share of the patch's length that still adheres. */
    const double adhering =
        greater(1.0 - tire->cornering_stiffness * fabs(side_slip) / (3.0 * limit), 0.0);
    const double cubed = adhering * adhering * adhering;
    grip.y = -sign_of(side_slip) * limit * (1.0 - cubed);
    grip.aligning = sign_of(side_slip) * limit * spec->width * (1.0 - adhering) * cubed;
    return grip;
}
