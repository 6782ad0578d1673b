/* What steering templates are written with. */
#pragma once

#include "vehicle/mechanism/mechanism.h"

typedef struct GearMount {
    Node file;
    Mechanism *mechanism;
    Pose frame;
} GearMount;

typedef SteeringGear SteeringTemplate(const GearMount *mount);
SteeringTemplate pitman_arm, rack_pinion, rotary_arm;

/* Both in the chassis frame. */
Vec3 gear_point(const GearMount *mount, Node part, const char *key);
Vec3 gear_direction(const GearMount *mount, Node part, const char *key);

/* rad at full left. */
double gear_angle(Node part);

/* A link with the part's mass and inertia. */
LinkIndex gear_link(const GearMount *mount, const char *name, Node part, Vec3 center);

/* Turns an arm with the steering. As in Chrono, it turns against the sense of `axis`. */
int32_t gear_drive_arm(const GearMount *mount, LinkIndex arm, Vec3 pivot, Vec3 axis);
