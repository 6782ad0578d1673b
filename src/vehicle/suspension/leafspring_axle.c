/* A solid axle that rises and rolls, and nothing else. */
#include "vehicle/suspension/solid_axle.h"

void leafspring_axle(const Mount *mount)
{
    const LinkIndex tube = axle_tube(mount);
    axle_guide(mount, tube);
    axle_spindles(mount, tube);
}
