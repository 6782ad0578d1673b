#include "vehicle/suspension/mount.h"

#include "base/text.h"

Mount mount_on(const Mount *mount, Side side)
{
    Mount other = *mount;
    other.side = side;
    return other;
}

Hub *mount_hub(const Mount *mount)
{
    return &mount->mechanism->hubs[2 * mount->axle + (int)mount->side];
}

Node mount_part(const Mount *mount, const char *key)
{
    return node_get(mount->file, key);
}

static Vec3 mirrored(const Mount *mount, Vec3 left)
{
    return vec3(left.x, mount->side == LEFT ? left.y : -left.y, left.z);
}

Vec3 mount_point(const Mount *mount, Node part, const char *key)
{
    return vec_add(mount->origin, mirrored(mount, location_read(part, key)));
}

Vec3 mount_direction(const Mount *mount, Node part, const char *key)
{
    return mirrored(mount, node_direction(part, key));
}

Span mount_span(const Mount *mount, Node part, LinkIndex a, const char *from, LinkIndex b,
                const char *to)
{
    Span span = {.a = a, .b = b, .from = mount_point(mount, part, from)};
    span.to = mount_point(mount, part, to);
    if (vec_distance(span.from, span.to) < 1e-3) {
        node_fail(part, to, "is the same point as \"%s\", but the two must lie apart", from);
    }
    return span;
}

Mat3 span_axes(Span span)
{
    const Vec3 along = vec_sub(span.to, span.from);
    return axes_from_zy(along, vec_cross(along, vec3(1, 0, 0)));
}

Vec3 span_middle(Span span)
{
    return vec_lerp(span.from, span.to, 0.5);
}

static LinkIndex add_link(const Mount *mount, const char *name, Node part, Vec3 center, Mat3 axes)
{
    const double mass = node_positive(part, "Mass");
    const Mat3 tensor = tensor_read_any(part);
    const bool as_given = node_has(part, "Moments of Inertia") &&
                          node_flag_or(mount->file, "Vehicle-Frame Inertia", false);
    return mechanism_link(
        mount->mechanism, name,
        (Inertia){mass, center, as_given ? tensor : tensor_rotated(tensor, axes)});
}

LinkIndex mount_link(const Mount *mount, const char *name, Node part, Vec3 center, Mat3 axes)
{
    char whole[LINK_NAME_SIZE];
    text_format(whole, sizeof whole, "wheel%d%s%s", 2 * mount->axle + (int)mount->side,
                name[0] ? "." : "", name);
    return add_link(mount, whole, part, center, axes);
}

LinkIndex mount_axle_link(const Mount *mount, const char *name, Node part, Vec3 center, Mat3 axes)
{
    char whole[LINK_NAME_SIZE];
    text_format(whole, sizeof whole, "axle%d.%s", mount->axle, name);
    return add_link(mount, whole, part, center, axes);
}

static double read_alignment(const Mount *mount, const char *key)
{
    const double angle =
        node_has(mount->file, key) ? radians(node_between(mount->file, key, -45.0, 45.0)) : 0.0;
    return mount->side == LEFT ? -angle : angle;
}

Vec3 mount_spindle(const Mount *mount, LinkIndex carrier)
{
    Mechanism *mechanism = mount->mechanism;
    const Node part = mount_part(mount, "Spindle");
    const Vec3 center = mount_point(mount, part, "COM");
    const double toe = read_alignment(mount, "Toe Angle (deg)") +
                       (mount->side == LEFT ? -mount->extra_toe : mount->extra_toe);
    const double camber = read_alignment(mount, "Camber Angle (deg)");
    const Quat rotation = quat_from_angles(vec3(camber, 0.0, toe));
    const Vec3 axle = quat_to_mat(rotation).y;
    if (mirrored(mount, vec_sub(center, mount->origin)).y <= 0.0) {
        node_fail(part, "COM", "must have a positive Y: the file describes the left side");
    }

    Hub *hub = mount_hub(mount);
    hub->spindle = mount_link(mount, "", part, center, axes_of_chassis());
    hub->carrier = carrier;
    hub->shaft_inertia = node_positive(mount_part(mount, "Axle"), "Inertia");
    if (!mechanism->failed) {
        mechanism->links.items[hub->spindle].body.pose.rotation = rotation;
    }
    mechanism_hinge(mechanism, hub->spindle, carrier, center, axle);

    const double half_width = 0.5 * node_number_or(part, "Width", 0.0);
    mechanism_draw(mechanism, hub->spindle, vec_add_scaled(center, axle, -half_width),
                   vec_add_scaled(center, axle, half_width), part_radius(part));
    return center;
}

static Vec3 center_of(const Mount *mount, LinkIndex link)
{
    return mount->mechanism->failed ? mount->origin
                                    : mount->mechanism->links.items[link].body.pose.position;
}

static void draw_on_upright(const Mount *mount, LinkIndex upright, Vec3 point)
{
    mechanism_draw(mount->mechanism, upright, center_of(mount, upright), point,
                   part_radius(mount_part(mount, "Upright")));
}

LinkIndex mount_upright(const Mount *mount)
{
    const Node part = mount_part(mount, "Upright");
    const LinkIndex upright =
        mount_link(mount, "upright", part, mount_point(mount, part, "COM"), axes_of_chassis());
    draw_on_upright(mount, upright, mount_spindle(mount, upright));
    return upright;
}

void mount_kingpin(const Mount *mount, Vec3 lower, Vec3 upper)
{
    const Vec3 axis = vec_unit(vec_sub(upper, lower));
    mount_hub(mount)->kingpin = axis.z < 0.0 ? vec_neg(axis) : axis;
}

Wishbone mount_wishbone(const Mount *mount, const char *name, Node part, LinkIndex upright)
{
    const Span pivots = mount_span(mount, part, CHASSIS, "Location Chassis Back", CHASSIS,
                                   "Location Chassis Front");
    const Vec3 ball = mount_point(mount, part, "Location Upright");
    const Vec3 axis = vec_sub(pivots.to, pivots.from);
    const Vec3 normal = vec_cross(vec_sub(pivots.from, ball), vec_sub(pivots.to, ball));
    const LinkIndex arm =
        mount_link(mount, name, part, mount_point(mount, part, "COM"), axes_from_xz(axis, normal));
    mechanism_hinge(mount->mechanism, CHASSIS, arm, span_middle(pivots), axis);
    mount_bushing(mount, part, "Bushing Data");
    mechanism_ball(mount->mechanism, arm, upright, ball);

    mechanism_draw(mount->mechanism, arm, pivots.from, ball, part_radius(part));
    mechanism_draw(mount->mechanism, arm, pivots.to, ball, part_radius(part));
    draw_on_upright(mount, upright, ball);
    return (Wishbone){arm, ball};
}

void mount_rod(const Mount *mount, LinkIndex rod, Node part, Span span)
{
    mechanism_joint(mount->mechanism, JOINT_UNIVERSAL, span.a, rod, span.from, span_axes(span));
    mount_bushing(mount, part, "Bushing Data");
    mechanism_ball(mount->mechanism, rod, span.b, span.to);
    mount_bushing(mount, part, "Bushing Data");
    mechanism_draw(mount->mechanism, rod, span.from, span.to, part_radius(part));
}

void mount_tie_rod(const Mount *mount, LinkIndex upright)
{
    const double massless_radius = 0.015;
    const Node part = mount_part(mount, "Tierod");
    const Span span =
        mount_span(mount, part, mount->steering, "Location Chassis", upright, "Location Upright");
    if (node_has(part, "Mass")) {
        mount_rod(mount, mount_link(mount, "tie_rod", part, span_middle(span), span_axes(span)),
                  part, span);
    } else {
        mechanism_tie(mount->mechanism, span, massless_radius);
    }
    draw_on_upright(mount, upright, span.to);
}

static int32_t add_strut(const Mount *mount, const char *name, LinkIndex link, const char *key)
{
    const Node part = mount_part(mount, name);
    const Span span = mount_span(mount, part, CHASSIS, "Location Chassis", link, key);
    return mechanism_strut(mount->mechanism, span, strut_law_read(part));
}

void mount_shock(const Mount *mount, LinkIndex link, const char *key)
{
    mount_hub(mount)->damper = add_strut(mount, "Shock", link, key);
}

void mount_spring_and_shock(const Mount *mount, LinkIndex link, const char *key)
{
    add_strut(mount, "Spring", link, key);
    mount_shock(mount, link, key);
}

static void refuse_free_stiffness(Node free_directions)
{
    static const char *const keys[] = {"Stiffness Linear", "Damping Linear", "Stiffness Rotational",
                                       "Damping Rotational"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (node_number_or(free_directions, keys[i], 0.0) != 0.0) {
            node_fail(free_directions, keys[i],
                      "must be 0: a bushing that resists its joint's own motion is not supported");
        }
    }
}

void mount_bushing(const Mount *mount, Node part, const char *key)
{
    if (!node_has(part, key) || mount->mechanism->failed) {
        return;
    }
    const Node data = node_get(part, key);
    Bushing *bushing = &mount->mechanism->joints.items[mount->mechanism->joints.count - 1].bushing;
    bushing->stiffness = node_positive(data, "Stiffness Linear");
    bushing->damping = node_not_negative(data, "Damping Linear");
    bushing->angular_stiffness = node_positive(data, "Stiffness Rotational");
    bushing->angular_damping = node_not_negative(data, "Damping Rotational");
    if (node_has(data, "DOF")) {
        refuse_free_stiffness(node_get(data, "DOF"));
    }
}
