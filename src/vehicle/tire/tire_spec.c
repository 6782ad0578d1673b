#include "vehicle/tire/tire_spec.h"

#include "vehicle/tire/carcass.h"
#include "vehicle/tire/law.h"

static const TireLaw laws[] = {
    {"RigidTire", rigid_tire_read, rigid_tire_grip, 0.0, 0.2, 1.0},
    {"TMeasyTire", tmeasy_read, tmeasy_grip, 1.0 / 3.0, 1.0, 3.0},
    {"TMsimpleTire", tmsimple_read, tmsimple_grip, 1.0 / 3.0, 1.0, 3.0},
    {"FialaTire", fiala_read, fiala_grip, 1.0, 0.125, 0.5},
    {"Pac02Tire", pac02_read, pac02_grip, 1.0 / 3.0, 1.0, 3.0},
};

static void read_look(Node look, TireSpec *spec)
{
    if (node_has(look, "Mesh Filename Left") && node_has(look, "Mesh Filename Right")) {
        spec->left_mesh = node_visual_path(look, "Mesh Filename Left");
        spec->right_mesh = node_visual_path(look, "Mesh Filename Right");
    }
    if (node_has(look, "Width")) {
        spec->visual_width = node_positive(look, "Width");
    }
}

void tire_spec_read(Node file, TireSpec *spec)
{
    *spec = (TireSpec){.radius = 1, .width = 1, .mass = 1, .inertia = {1, 1, 1}};
    spec->law = NODE_TEMPLATE(file, "Tire", laws);
    if (!spec->law) {
        return;
    }
    spec->law->read(file, spec);
    spec->visual_width = spec->width;
    if (node_has(file, "Visualization")) {
        read_look(node_get(file, "Visualization"), spec);
    }
}

double tire_static_deflection(const TireSpec *spec, double load)
{
    double low = 0.0;
    double high = spec->rigid ? 0.0 : spec->radius;
    while (high - low > 1e-7 * spec->radius) {
        const double middle = 0.5 * (low + high);
        *(carcass_spring(&spec->carcass, middle) < load ? &low : &high) = middle;
    }
    return low;
}
