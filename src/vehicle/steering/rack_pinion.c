/* A rack that slides across the vehicle by the arc of its pinion: to the right for a left turn. */
#include "vehicle/steering/gear.h"

SteeringGear rack_pinion(const GearMount *mount)
{
    const Node part = node_get(mount->file, "Steering Link");
    const Vec3 across = quat_to_mat(mount->frame.rotation).y;
    const Vec3 center =
        vec_add_scaled(mount->frame.position, across, node_between(part, "COM", -10.0, 10.0));
    const LinkIndex rack = gear_link(mount, "rack", part, center);
    const int32_t joint = mechanism_joint(mount->mechanism, JOINT_LINEAR_DRIVE, CHASSIS, rack,
                                          center, quat_to_mat(quat_z_along(across)));

    const double half_length = 0.5 * node_between(part, "Length", 0.0, 10.0);
    mechanism_draw(mount->mechanism, rack, vec_add_scaled(center, across, -half_length),
                   vec_add_scaled(center, across, half_length), part_radius(part));

    const Node pinion = node_get(mount->file, "Pinion");
    const double radius = node_between(pinion, "Radius", -10.0, 10.0);
    return (SteeringGear){rack, joint, radius * gear_angle(pinion)};
}
