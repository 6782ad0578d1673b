/* One triangular arm that carries the spindle and swings about a skewed axis. */
#include "vehicle/suspension/mount.h"

void semi_trailing_arm(const Mount *mount)
{
    const Node part = mount_part(mount, "Trailing Arm");
    const Span pivots = mount_span(mount, part, CHASSIS, "Location Chassis Inner", CHASSIS,
                                   "Location Chassis Outer");
    const Vec3 tip = mount_point(mount, part, "Location Spindle");
    const Vec3 axis = vec_sub(pivots.to, pivots.from);
    const Vec3 normal = vec_cross(vec_sub(pivots.to, tip), vec_sub(pivots.from, tip));
    const LinkIndex arm =
        mount_link(mount, "arm", part, mount_point(mount, part, "COM"), axes_from_xz(axis, normal));
    mechanism_hinge(mount->mechanism, CHASSIS, arm, span_middle(pivots), axis);
    mount_bushing(mount, part, "Bushing Data");

    const double radius = part_radius(part);
    mechanism_draw(mount->mechanism, arm, pivots.from, tip, radius);
    mechanism_draw(mount->mechanism, arm, pivots.to, tip, radius);
    mechanism_draw(mount->mechanism, arm, tip, mount_spindle(mount, arm), radius);
    mount_spring_and_shock(mount, arm, "Location Arm");
    mount_hub(mount)->antiroll = arm;
}
