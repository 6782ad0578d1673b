/* One driven arm, which moves a solid axle's drag link. */
#include "vehicle/steering/gear.h"

SteeringGear rotary_arm(const GearMount *mount)
{
    const Node part = node_get(mount->file, "Pitman Arm");
    const Vec3 pivot = gear_point(mount, part, "Point of Rotation");
    const Vec3 end = gear_point(mount, part, "Point to Draglink");
    const LinkIndex arm = gear_link(mount, "arm", part, vec_lerp(pivot, end, 0.5));
    const int32_t joint =
        gear_drive_arm(mount, arm, pivot, gear_direction(mount, part, "Axis of Rotation"));
    mechanism_draw(mount->mechanism, arm, pivot, end, part_radius(part));
    return (SteeringGear){arm, joint, gear_angle(part)};
}
