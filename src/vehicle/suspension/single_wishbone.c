/* One arm that swings about a lengthwise axis, with an upright hinged on its end and one strut
 * that is both spring and damper. */
#include "vehicle/suspension/mount.h"

void single_wishbone(const Mount *mount)
{
    const Vec3 up = vec3(0, 0, 1);
    const LinkIndex upright = mount_upright(mount);
    const Node part = mount_part(mount, "Control Arm");
    const Span span =
        mount_span(mount, part, CHASSIS, "Location Chassis", upright, "Location Upright");
    const Vec3 outward = vec_sub(span.to, span.from);
    const LinkIndex arm = mount_link(mount, "arm", part, mount_point(mount, part, "COM"),
                                     axes_from_xy(vec_cross(outward, up), outward));
    mechanism_hinge(mount->mechanism, CHASSIS, arm, span.from, vec3(1, 0, 0));
    mount_bushing(mount, part, "Bushing Data");
    mechanism_hinge(mount->mechanism, arm, upright, span.to, up);
    mechanism_draw(mount->mechanism, arm, span.from, span.to, part_radius(part));

    mount_hub(mount)->kingpin = up;
    mount_tie_rod(mount, upright);
    mount_shock(mount, arm, "Location Arm");
    mount_hub(mount)->antiroll = arm;
}
