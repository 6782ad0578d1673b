/* Two cranked half bars on one axis, a torsion spring between them, and a drop link from each to
 * its side of the suspension. */
#include "base/text.h"
#include "vehicle/suspension/suspension.h"

typedef struct Bar {
    Inertia arm;
    double length, width, radius, drop;
    double stiffness, damping;
} Bar;

static Bar read_bar(Node file)
{
    static const char *const templates[] = {"AntirollBarRSD"};
    NODE_TEMPLATE(file, "Antirollbar", templates);
    const Node arm = node_get(file, "Arm");
    Bar bar = {0};
    bar.arm.mass = node_positive(arm, "Mass");
    bar.arm.tensor = tensor_read_any(arm);
    bar.length = node_between(arm, "Length", 1e-3, 10.0);
    bar.width = node_between(arm, "Width", -10.0, 10.0);
    bar.radius = part_radius(arm);
    const Node drop_link = node_get(file, "Droplink");
    bar.drop = node_between(drop_link, "Height", -10.0, 10.0);
    if (fabs(bar.drop) < 1e-3) {
        node_fail(drop_link, "Height", "is %g, but a drop link needs a length", bar.drop);
    }
    bar.stiffness = node_not_negative(node_get(file, "RSD"), "Spring Coefficient");
    bar.damping = node_not_negative(node_get(file, "RSD"), "Damping Coefficient");
    return bar;
}

void antiroll_check(Node file)
{
    read_bar(file);
}

static LinkIndex add_half(Mechanism *mechanism, const Bar *bar, Vec3 location, int hub)
{
    const Vec3 bend = vec_add(location, vec3(0, hub % 2 == LEFT ? bar->length : -bar->length, 0));
    const Vec3 tip = vec_add(bend, vec3(bar->width, 0, 0));
    char name[LINK_NAME_SIZE];
    text_format(name, sizeof name, "wheel%d.antiroll_bar", hub);
    const LinkIndex half = mechanism_link(
        mechanism, name, (Inertia){bar->arm.mass, vec_lerp(location, bend, 0.5), bar->arm.tensor});
    mechanism_draw(mechanism, half, location, bend, bar->radius);
    mechanism_draw(mechanism, half, bend, tip, bar->radius);
    mechanism_tie(
        mechanism,
        (Span){half, mechanism->hubs[hub].antiroll, tip, vec_add(tip, vec3(0, 0, bar->drop))},
        0.5 * bar->radius);
    return half;
}

void antiroll_read(Node file, Mechanism *mechanism, Vec3 location)
{
    const Bar bar = read_bar(file);
    const int first = mechanism->hub_count - 2;
    if (mechanism->hubs[first].antiroll == NO_LINK) {
        node_fail(file, NULL, "an anti-roll bar needs an axle with independent, sprung wheels");
        return;
    }
    const LinkIndex left = add_half(mechanism, &bar, location, first + LEFT);
    const LinkIndex right = add_half(mechanism, &bar, location, first + RIGHT);
    mechanism_hinge(mechanism, left, CHASSIS, location, vec3(0, 1, 0));
    mechanism_hinge(mechanism, left, right, location, vec3(0, 1, 0));
    mechanism_torsion_bar(mechanism, (TorsionBar){left, right, bar.stiffness, bar.damping});
}
