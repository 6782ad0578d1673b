/* One arm that swings about a lengthwise axis, with an upright hinged on its end and one strut
 * that is both spring and damper. */
#include "vehicle/suspension/mount.h"

/* Chrono gives a sloping arm axes that are not of unit length, which shortens it by
 * L (1 - cos slope) (1 ± cos heading), with the plus on the left. The tie rod keeps its length, so
 * the wheel toes in by that over the steering arm. */
static double stock_toe(const Mount *mount, Node part)
{
    const Vec3 end = mount_point(mount, part, "Location Upright");
    const Vec3 arm = vec_sub(end, mount_point(mount, part, "Location Chassis"));
    const double facing = cos(mount->mechanism->start_heading);
    const double shortening = (vec_length(arm) - vec_length(vec_flat(arm))) *
                              (mount->side == LEFT ? 1.0 + facing : 1.0 - facing);
    const double steering_arm =
        end.x - mount_point(mount, mount_part(mount, "Tierod"), "Location Upright").x;
    return fabs(shortening) < fabs(steering_arm) ? asin(shortening / steering_arm) : 0.0;
}

void single_wishbone(const Mount *mount)
{
    const Vec3 up = vec3(0, 0, 1);
    const Node part = mount_part(mount, "Control Arm");
    Mount toed = *mount;
    toed.extra_toe = mount->mechanism->stock ? stock_toe(mount, part) : 0.0;
    const LinkIndex upright = mount_upright(&toed);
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
