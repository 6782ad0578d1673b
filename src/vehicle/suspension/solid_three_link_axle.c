/* A solid axle on two longitudinal links and a triangle. */
#include "vehicle/suspension/solid_axle.h"

void solid_three_link_axle(const Mount *mount)
{
    const LinkIndex tube = axle_tube(mount);
    axle_three_links(mount, tube);
    axle_spindles(mount, tube);
}
