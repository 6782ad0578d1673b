/* Mechanisms for the tests of dynamics.h. */
#pragma once

#include "dynamics/dynamics.h"
#include "support/check.h"
#include "support/heap.h"

#define STEP 0.002
#define GRAVITY 9.81

Dynamics *new_system(double gravity);
BodyIndex add_fixed(Dynamics *dynamics, Pose pose);

/* A solid box of uniform density. */
BodyIndex add_block(Dynamics *dynamics, Vec3 position, double mass, Vec3 lengths);

JointIndex join(Dynamics *dynamics, JointType type, BodyIndex a, BodyIndex b, Vec3 origin, Vec3 z);

/* Collides and steps for that many seconds. */
void run(Dynamics *dynamics, double seconds);

static inline Pose at(double x, double y, double z)
{
    return pose_of(vec3(x, y, z), quat_identity());
}

/* Four double wishbones, steering by a drive, three differentials with clutches, four brakes, and
 * tyres that sense what they stand on. */
typedef struct Car {
    BodyIndex chassis, wheels[4];
    JointIndex steering, brakes[4];
    ShaftIndex motor;
    CouplingIndex gearbox, locks[3];
} Car;

Car add_car(Dynamics *dynamics, Vec3 position);

/* A road along X with humps on its left half. */
void add_road(Dynamics *dynamics);

/* One step of a drive with steering, shifting, locks and braking, which depend on `step` alone. */
Status drive_car(Dynamics *dynamics, const Car *car, int step);

/* Bytes that the allocator may keep for itself and for threads. */
#define ALLOCATOR_CACHE 1e5
