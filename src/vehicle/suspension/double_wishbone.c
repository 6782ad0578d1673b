/* An upright between two triangular arms. Spring and damper stand on the lower one. */
#include "vehicle/suspension/mount.h"

void double_wishbone(const Mount *mount)
{
    const LinkIndex upright = mount_upright(mount);
    const Wishbone upper =
        mount_wishbone(mount, "upper_arm", mount_part(mount, "Upper Control Arm"), upright);
    const Wishbone lower =
        mount_wishbone(mount, "lower_arm", mount_part(mount, "Lower Control Arm"), upright);
    mount_kingpin(mount, lower.ball, upper.ball);
    mount_tie_rod(mount, upright);
    mount_spring_and_shock(mount, lower.link, "Location Arm");
    mount_hub(mount)->antiroll = lower.link;
}
