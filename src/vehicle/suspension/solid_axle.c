#include "vehicle/suspension/solid_axle.h"

static Vec3 tube_center(const Mount *left)
{
    return mount_point(left, mount_part(left, "Axle Tube"), "COM");
}

static void draw_tube_to(const Mount *mount, LinkIndex tube, Vec3 end)
{
    mechanism_draw(mount->mechanism, tube, vec3(end.x, mount->origin.y, end.z), end,
                   part_radius(mount_part(mount, "Axle Tube")));
}

LinkIndex axle_tube(const Mount *left)
{
    const LinkIndex tube = mount_axle_link(left, "tube", mount_part(left, "Axle Tube"),
                                           tube_center(left), axes_of_chassis());
    const Mount right = mount_on(left, RIGHT);
    mount_spring_and_shock(left, tube, "Location Axle");
    mount_spring_and_shock(&right, tube, "Location Axle");
    return tube;
}

void axle_guide(const Mount *left, LinkIndex tube)
{
    mechanism_joint(left->mechanism, JOINT_REVOLUTE_PRISMATIC, CHASSIS, tube, tube_center(left),
                    axes_from_xz(vec3(0, 0, -1), vec3(1, 0, 0)));
}

static void add_longitudinal_link(const Mount *mount, LinkIndex tube)
{
    const Node part = mount_part(mount, "Longitudinal Link");
    const Span span = mount_span(mount, part, CHASSIS, "Location Chassis", tube, "Location Axle");
    mount_rod(mount, mount_link(mount, "link", part, span_middle(span), axes_of_chassis()), part,
              span);
}

void axle_three_links(const Mount *left, LinkIndex tube)
{
    const Mount right = mount_on(left, RIGHT);
    const Node part = mount_part(left, "Triangular Link");
    const Span leg = mount_span(left, part, CHASSIS, "Location Chassis", tube, "Location Axle");
    const Vec3 pivot = vec3(leg.from.x, left->origin.y, leg.from.z);
    const Vec3 ball = vec3(leg.to.x, left->origin.y, leg.to.z);
    const LinkIndex triangle =
        mount_axle_link(left, "triangle", part, vec_lerp(pivot, ball, 0.5), axes_of_chassis());
    mechanism_hinge(left->mechanism, triangle, CHASSIS, pivot, vec3(0, 1, 0));
    mechanism_ball(left->mechanism, triangle, tube, ball);
    mechanism_draw(left->mechanism, triangle, leg.from, ball, part_radius(part));
    mechanism_draw(left->mechanism, triangle, mount_point(&right, part, "Location Chassis"), ball,
                   part_radius(part));

    add_longitudinal_link(left, tube);
    add_longitudinal_link(&right, tube);
}

void axle_spindles(const Mount *left, LinkIndex tube)
{
    const Mount right = mount_on(left, RIGHT);
    draw_tube_to(left, tube, mount_spindle(left, tube));
    draw_tube_to(&right, tube, mount_spindle(&right, tube));
}

static Span kingpin_of(const Mount *mount)
{
    return mount_span(mount, mount_part(mount, "Knuckle"), NO_LINK, "Location Lower", NO_LINK,
                      "Location Upper");
}

void axle_draw_knuckle_arm(const Mount *mount, LinkIndex knuckle, Vec3 end)
{
    mechanism_draw(mount->mechanism, knuckle, span_middle(kingpin_of(mount)), end,
                   part_radius(mount_part(mount, "Knuckle")));
}

LinkIndex axle_knuckle(const Mount *mount, LinkIndex tube)
{
    const Node part = mount_part(mount, "Knuckle");
    const Span kingpin = kingpin_of(mount);
    const LinkIndex knuckle =
        mount_link(mount, "knuckle", part, mount_point(mount, part, "COM"), axes_of_chassis());
    mechanism_hinge(mount->mechanism, tube, knuckle, span_middle(kingpin),
                    vec_sub(kingpin.to, kingpin.from));
    mount_kingpin(mount, kingpin.from, kingpin.to);

    mechanism_draw(mount->mechanism, knuckle, kingpin.from, kingpin.to, part_radius(part));
    axle_draw_knuckle_arm(mount, knuckle, mount_spindle(mount, knuckle));
    draw_tube_to(mount, tube, span_middle(kingpin));
    return knuckle;
}
