/* A mechanism built into a multibody system. */
#pragma once

#include "vehicle/mechanism/mechanism.h"

typedef struct Assembly {
    const Mechanism *mechanism; /* It outlives the system, which reads its struts' laws. */
    Dynamics *dynamics;
    BodyIndex first_body;
    JointIndex first_joint;
    SpringIndex first_spring;
} Assembly;

/* At the design position, with the chassis frame at `pose`. */
Status assembly_build(const Mechanism *mechanism, Dynamics *dynamics, Pose pose, Assembly *assembly,
                      Error *error);

static inline BodyIndex assembly_body(const Assembly *assembly, LinkIndex link)
{
    return assembly->first_body + link;
}

static inline const BodyState *assembly_state(const Assembly *assembly, LinkIndex link)
{
    return dynamics_body(assembly->dynamics, assembly_body(assembly, link));
}

/* From -1 to 1, positive to the left. */
void assembly_steer(const Assembly *assembly, double steering);

/* The springs that Chrono doesn't compute: the torsion bars. */
void assembly_apply_forces(const Assembly *assembly);

/* Where a wheel's centre is, in the chassis frame. */
Vec3 assembly_hub_position(const Assembly *assembly, int hub);

/* m/s at which it rises against the chassis. */
double assembly_hub_rate(const Assembly *assembly, int hub);

/* rad that a wheel points to the left of the chassis. */
double assembly_steer_angle(const Assembly *assembly, int hub);

/* m: the length of a wheel's damper, or 0 if it has none. */
double assembly_damper_length(const Assembly *assembly, int hub);
