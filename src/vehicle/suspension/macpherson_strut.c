/* An upright on a lower arm that slides on a strut, which hangs from the chassis along the spring.
 */
#include "vehicle/suspension/mount.h"

void macpherson_strut(const Mount *mount)
{
    const LinkIndex upright = mount_upright(mount);
    const Wishbone arm = mount_wishbone(mount, "arm", mount_part(mount, "Control Arm"), upright);

    const Span span = mount_span(mount, mount_part(mount, "Spring"), CHASSIS, "Location Chassis",
                                 upright, "Location Upright");
    const Node part = mount_part(mount, "Strut");
    const LinkIndex strut = mount_link(mount, "strut", part, span_middle(span), axes_of_chassis());
    mechanism_joint(mount->mechanism, JOINT_UNIVERSAL, CHASSIS, strut, span.from, span_axes(span));
    mechanism_joint(mount->mechanism, JOINT_CYLINDRICAL, strut, upright, span.to, span_axes(span));
    mechanism_draw(mount->mechanism, strut, span.from, span.to, part_radius(part));

    mount_kingpin(mount, arm.ball, span.from);
    mount_tie_rod(mount, upright);
    mount_spring_and_shock(mount, upright, "Location Upright");
    mount_hub(mount)->antiroll = arm.link;
}
