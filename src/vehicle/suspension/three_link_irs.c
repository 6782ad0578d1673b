/* A trailing arm on a ball joint, which carries the spindle and is held sideways by two links. */
#include "vehicle/suspension/mount.h"

static const Vec3 UP = {0, 0, 1};

static LinkIndex add_member(const Mount *mount, const char *name, Node part, Span span)
{
    const LinkIndex link = mount_link(mount, name, part, mount_point(mount, part, "COM"),
                                      axes_from_xz(vec_sub(span.to, span.from), UP));
    mechanism_draw(mount->mechanism, link, span.from, span.to, part_radius(part));
    return link;
}

static void add_side_link(const Mount *mount, const char *name, Node part, LinkIndex arm, Vec3 tip)
{
    const Span span = mount_span(mount, part, CHASSIS, "Location Chassis", arm, "Location Arm");
    const LinkIndex link = add_member(mount, name, part, span);
    mechanism_joint(mount->mechanism, JOINT_UNIVERSAL, link, CHASSIS, span.from,
                    axes_from_xy(mount_direction(mount, part, "Universal Joint Axis"), UP));
    mount_bushing(mount, part, "Bushing Data Chassis");
    mechanism_ball(mount->mechanism, link, arm, span.to);
    mount_bushing(mount, part, "Bushing Data Arm");
    mechanism_draw(mount->mechanism, arm, tip, span.to, part_radius(part));
}

void three_link_irs(const Mount *mount)
{
    const Node part = mount_part(mount, "Trailing Arm");
    const Span span =
        mount_span(mount, part, CHASSIS, "Location Chassis", NO_LINK, "Location Spindle");
    const LinkIndex arm = add_member(mount, "arm", part, span);
    mechanism_ball(mount->mechanism, CHASSIS, arm, span.from);
    mount_bushing(mount, part, "Bushing Data Chassis");
    mechanism_draw(mount->mechanism, arm, span.to, mount_spindle(mount, arm), part_radius(part));

    add_side_link(mount, "upper_link", mount_part(mount, "Upper Link"), arm, span.to);
    add_side_link(mount, "lower_link", mount_part(mount, "Lower Link"), arm, span.to);
    mount_spring_and_shock(mount, arm, "Location Arm");
    mount_hub(mount)->antiroll = arm;
}
