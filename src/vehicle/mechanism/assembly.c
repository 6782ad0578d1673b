#include "vehicle/mechanism/assembly.h"

/* The system numbers things in the order of adding, so the last number gives the first. */
static int32_t first_of(int32_t last, size_t count)
{
    return last + 1 - (int32_t)count;
}

Status assembly_build(const Mechanism *mechanism, Dynamics *dynamics, Pose pose, Assembly *assembly,
                      Error *error)
{
    *assembly = (Assembly){.mechanism = mechanism, .dynamics = dynamics};
    int32_t last = DYNAMICS_NONE;
    for (size_t i = 0; i < mechanism->links.count; i++) {
        BodyDef body = mechanism->links.items[i].body;
        body.pose = pose_mul(pose, body.pose);
        last = dynamics_add_body(dynamics, &body);
        if (last == DYNAMICS_NONE) {
            return dynamics_commit(dynamics, error);
        }
    }
    assembly->first_body = first_of(last, mechanism->links.count);

    for (size_t i = 0; i < mechanism->joints.count; i++) {
        JointDef joint = mechanism->joints.items[i];
        joint.a = assembly_body(assembly, joint.a);
        joint.b = assembly_body(assembly, joint.b);
        joint.frame = pose_mul(pose, joint.frame);
        joint.far_point = pose_apply(pose, joint.far_point);
        last = dynamics_add_joint(dynamics, &joint);
        if (last == DYNAMICS_NONE) {
            return dynamics_commit(dynamics, error);
        }
    }
    assembly->first_joint = first_of(last, mechanism->joints.count);

    for (size_t i = 0; i < mechanism->struts.count; i++) {
        const Strut *strut = &mechanism->struts.items[i];
        const SpringDef spring = {assembly_body(assembly, strut->span.a),
                                  assembly_body(assembly, strut->span.b),
                                  pose_apply(pose, strut->span.from),
                                  pose_apply(pose, strut->span.to),
                                  strut_force,
                                  &strut->law};
        last = dynamics_add_spring(dynamics, &spring);
        if (last == DYNAMICS_NONE) {
            return dynamics_commit(dynamics, error);
        }
    }
    assembly->first_spring = first_of(last, mechanism->struts.count);
    return STRAND_OK;
}

void assembly_steer(const Assembly *assembly, double steering)
{
    for (int i = 0; i < assembly->mechanism->gear_count; i++) {
        const SteeringGear *gear = &assembly->mechanism->gears[i];
        dynamics_drive_joint(assembly->dynamics, assembly->first_joint + gear->joint,
                             gear->stroke * steering);
    }
}

void assembly_apply_forces(const Assembly *assembly)
{
    for (size_t i = 0; i < assembly->mechanism->bars.count; i++) {
        const TorsionBar *bar = &assembly->mechanism->bars.items[i];
        const BodyState *a = assembly_state(assembly, bar->a);
        const BodyState *b = assembly_state(assembly, bar->b);
        const Vec3 axis = b->axes.y;
        const double twist = atan2(vec_dot(a->axes.z, b->axes.x), vec_dot(a->axes.z, b->axes.z));
        const double rate = vec_dot(vec_sub(a->angular_velocity, b->angular_velocity), axis);
        const Vec3 torque = vec_scale(axis, bar->stiffness * twist + bar->damping * rate);
        dynamics_apply_torque(assembly->dynamics, assembly_body(assembly, bar->a), vec_neg(torque));
        dynamics_apply_torque(assembly->dynamics, assembly_body(assembly, bar->b), torque);
    }
}

static const BodyState *spindle_of(const Assembly *assembly, int hub)
{
    return assembly_state(assembly, assembly->mechanism->hubs[hub].spindle);
}

Vec3 assembly_hub_position(const Assembly *assembly, int hub)
{
    const BodyState *chassis = assembly_state(assembly, CHASSIS);
    return mat_unapply(chassis->axes,
                       vec_sub(spindle_of(assembly, hub)->center, chassis->pose.position));
}

double assembly_hub_rate(const Assembly *assembly, int hub)
{
    const BodyState *chassis = assembly_state(assembly, CHASSIS);
    const BodyState *spindle = spindle_of(assembly, hub);
    return vec_dot(vec_sub(spindle->velocity, body_velocity_at(chassis, spindle->center)),
                   chassis->axes.z);
}

double assembly_steer_angle(const Assembly *assembly, int hub)
{
    const Vec3 axle =
        mat_unapply(assembly_state(assembly, CHASSIS)->axes, spindle_of(assembly, hub)->axes.y);
    return atan2(-axle.x, axle.y);
}

double assembly_damper_length(const Assembly *assembly, int hub)
{
    const int32_t damper = assembly->mechanism->hubs[hub].damper;
    return damper < 0 ? 0.0
                      : dynamics_spring(assembly->dynamics, assembly->first_spring + damper).length;
}
