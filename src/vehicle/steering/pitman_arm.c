/* A steering link between a driven arm and a massless idler arm. */
#include "vehicle/steering/gear.h"

SteeringGear pitman_arm(const GearMount *mount)
{
    Mechanism *mechanism = mount->mechanism;
    const Node link_part = node_get(mount->file, "Steering Link");
    const Node arm_part = node_get(mount->file, "Pitman Arm");
    const LinkIndex link = gear_link(mount, "link", link_part, gear_point(mount, link_part, "COM"));
    const LinkIndex arm = gear_link(mount, "arm", arm_part, gear_point(mount, arm_part, "COM"));
    const double link_radius = part_radius(link_part);
    const double arm_radius = part_radius(arm_part);

    const Node shaft = node_get(mount->file, "Revolute Joint");
    const Vec3 pivot = gear_point(mount, shaft, "Location");
    const int32_t joint =
        gear_drive_arm(mount, arm, pivot, gear_direction(mount, shaft, "Direction"));

    const Node cross = node_get(mount->file, "Universal Joint");
    const Vec3 arm_end = gear_point(mount, cross, "Location");
    const Vec3 on_arm = gear_direction(mount, cross, "Direction Arm");
    mechanism_joint(mechanism, JOINT_UNIVERSAL, arm, link, arm_end,
                    axes_from_xy(on_arm, gear_direction(mount, cross, "Direction Link")));

    const Node idler_part = node_get(mount->file, "Revolute-Spherical Joint");
    Span idler = {CHASSIS, link, .from = gear_point(mount, idler_part, "Location Chassis")};
    idler.to = gear_point(mount, idler_part, "Location Link");
    mechanism_idler(mechanism, idler, gear_direction(mount, idler_part, "Direction"), arm_radius);

    const Node ends = node_get(mount->file, "Tierod Locations");
    mechanism_draw(mechanism, arm, pivot, arm_end, arm_radius);
    mechanism_draw(mechanism, link, arm_end, idler.to, link_radius);
    mechanism_draw(mechanism, link, arm_end, gear_point(mount, ends, "Pitman Side"), link_radius);
    mechanism_draw(mechanism, link, idler.to, gear_point(mount, ends, "Idler Side"), link_radius);
    return (SteeringGear){link, joint, gear_angle(shaft)};
}
