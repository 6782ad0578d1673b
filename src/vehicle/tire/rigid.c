/* RigidTire: a hard cylinder with Coulomb friction. */
#include "vehicle/tire/law.h"

/* The slip at which friction has reached 71 % of its limit. */
static const double RIGID_SLIP = 0.02;
static const double LEAST_SPEED = 0.1; /* m/s: keeps slip finite */

void rigid_tire_read(Node file, TireSpec *spec)
{
    spec->rigid = true;
    spec->radius = node_positive(file, "Radius");
    spec->width = node_positive(file, "Width");
    spec->mass = node_positive(file, "Mass");
    spec->inertia = node_positive_vector(file, "Inertia");
    if (node_has(file, "Contact Mesh")) {
        node_note(file, "Contact Mesh", "the tyre is a cylinder of its Radius and Width instead");
    }
    double *friction = reader_take(file.reader, 1, sizeof *friction);
    if (friction) {
        *friction =
            node_between(node_get(file, "Contact Material"), "Coefficient of Friction", 0, 10);
    }
    spec->parameters = friction;
}

Grip rigid_tire_grip(const TireSpec *spec, const Patch *patch)
{
    const double *friction = spec->parameters;
    const double limit = lesser(*friction, patch->friction) * patch->load;
    const double creep = RIGID_SLIP * greater(fabs(patch->forward), LEAST_SPEED);
    const double slope = limit / length_of(length_of(patch->slide_x, patch->slide_y), creep);
    return (Grip){.x = -slope * patch->slide_x,
                  .y = -slope * patch->slide_y,
                  .slope_x = slope,
                  .slope_y = slope,
                  .holding = limit};
}
