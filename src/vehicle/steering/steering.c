#include "vehicle/steering/steering.h"

#include "base/text.h"
#include "vehicle/steering/gear.h"

typedef struct SteeringRow {
    const char *name;
    SteeringTemplate *add;
} SteeringRow;

static const SteeringRow templates[] = {
    {"PitmanArm", pitman_arm},
    {"RackPinion", rack_pinion},
    {"RotaryArm", rotary_arm},
};

void steering_read(Node file, Mechanism *mechanism, Pose frame)
{
    const SteeringRow *row = NODE_TEMPLATE(file, "Steering", templates);
    const GearMount mount = {file, mechanism, frame};
    const SteeringGear gear = row ? row->add(&mount) : (SteeringGear){0};
    mechanism->gears[mechanism->gear_count++] = gear;
}

Vec3 gear_point(const GearMount *mount, Node part, const char *key)
{
    return pose_apply(mount->frame, location_read(part, key));
}

Vec3 gear_direction(const GearMount *mount, Node part, const char *key)
{
    return quat_rotate(mount->frame.rotation, node_direction(part, key));
}

double gear_angle(Node part)
{
    return radians(node_between(part, "Maximum Angle (deg)", -3600.0, 3600.0));
}

LinkIndex gear_link(const GearMount *mount, const char *name, Node part, Vec3 center)
{
    char whole[LINK_NAME_SIZE];
    text_format(whole, sizeof whole, "steering%d.%s", mount->mechanism->gear_count, name);
    Inertia inertia = {.mass = node_positive(part, "Mass"), .center = center};
    inertia.tensor = tensor_read_any(part);
    if (!node_flag_or(mount->file, "Vehicle-Frame Inertia", false)) {
        inertia.tensor = tensor_rotated(inertia.tensor, quat_to_mat(mount->frame.rotation));
    }
    return mechanism_link(mount->mechanism, whole, inertia);
}

int32_t gear_drive_arm(const GearMount *mount, LinkIndex arm, Vec3 pivot, Vec3 axis)
{
    return mechanism_joint(mount->mechanism, JOINT_ANGLE_DRIVE, CHASSIS, arm, pivot,
                           quat_to_mat(quat_z_along(axis)));
}
