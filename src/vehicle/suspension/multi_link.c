/* An upright held by an upper arm, a lateral link and a trailing link, which carries spring and
 * damper. */
#include "vehicle/suspension/mount.h"

static Span link_span(const Mount *mount, Node part, LinkIndex upright)
{
    return mount_span(mount, part, CHASSIS, "Location Chassis", upright, "Location Upright");
}

/* The link's inertia is given with Z along it and Y across the plane that it spans with `third`. */
static LinkIndex add_lower_link(const Mount *mount, const char *name, Node part, Span span,
                                Vec3 third)
{
    const Vec3 normal = vec_cross(vec_sub(span.to, third), vec_sub(span.from, third));
    const LinkIndex link = mount_link(mount, name, part, mount_point(mount, part, "COM"),
                                      axes_from_zy(vec_sub(span.from, span.to), normal));
    /* Chrono fixes the axis that the file calls the chassis' on the link, and the other way round.
     */
    const Vec3 on_link = mount_direction(mount, part, "Universal Joint Axis Chassis");
    const Vec3 on_chassis = mount_direction(mount, part, "Universal Joint Axis Link");
    mechanism_joint(mount->mechanism, JOINT_UNIVERSAL, link, CHASSIS, span.from,
                    axes_from_xy(on_link, on_chassis));
    mechanism_ball(mount->mechanism, link, span.b, span.to);
    mechanism_draw(mount->mechanism, link, span.from, span.to, part_radius(part));
    return link;
}

void multi_link(const Mount *mount)
{
    const LinkIndex upright = mount_upright(mount);
    const Wishbone upper =
        mount_wishbone(mount, "upper_arm", mount_part(mount, "Upper Arm"), upright);

    const Node lateral_part = mount_part(mount, "Lateral");
    const Node trailing_part = mount_part(mount, "Trailing Link");
    const Span lateral = link_span(mount, lateral_part, upright);
    const Span trailing = link_span(mount, trailing_part, upright);
    const Vec3 seat = mount_point(mount, mount_part(mount, "Spring"), "Location Link");
    add_lower_link(mount, "lateral", lateral_part, lateral, trailing.to);
    const LinkIndex sprung = add_lower_link(mount, "trailing_link", trailing_part, trailing, seat);

    mount_kingpin(mount, vec_lerp(lateral.to, trailing.to, 0.5), upper.ball);
    mount_tie_rod(mount, upright);
    mount_spring_and_shock(mount, sprung, "Location Link");
    mount_hub(mount)->antiroll = sprung;
}
