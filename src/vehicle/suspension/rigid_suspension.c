/* A spindle that turns in the chassis itself. */
#include "vehicle/suspension/mount.h"

void rigid_suspension(const Mount *mount)
{
    mount_spindle(mount, CHASSIS);
}
