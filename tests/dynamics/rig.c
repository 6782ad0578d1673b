#include "dynamics/rig.h"

static const Vec3 along_x = {1, 0, 0};
static const Vec3 along_y = {0, 1, 0};
static const Vec3 along_z = {0, 0, 1};

Dynamics *new_system(double gravity)
{
    Dynamics *dynamics = NULL;
    assert_ok(dynamics_create(vec3(0, 0, -gravity), &dynamics, &test_error));
    return dynamics;
}

BodyIndex add_fixed(Dynamics *dynamics, Pose pose)
{
    return dynamics_add_body(dynamics, &(BodyDef){.pose = pose, .fixed = true});
}

BodyIndex add_block(Dynamics *dynamics, Vec3 position, double mass, Vec3 lengths)
{
    const Vec3 s = vec_scale(vec_mul(lengths, lengths), mass / 12.0);
    return dynamics_add_body(
        dynamics, &(BodyDef){.pose = pose_of(position, quat_identity()),
                             .mass = mass,
                             .inertia = mat_diagonal(vec3(s.y + s.z, s.x + s.z, s.x + s.y))});
}

JointIndex join(Dynamics *dynamics, JointType type, BodyIndex a, BodyIndex b, Vec3 origin, Vec3 z)
{
    return dynamics_add_joint(
        dynamics, &(JointDef){.type = type, .a = a, .b = b, .frame = {origin, quat_z_along(z)}});
}

void run(Dynamics *dynamics, double seconds)
{
    for (long i = 0; i < lround(seconds / STEP); i++) {
        assert_ok(dynamics_collide(dynamics, &test_error));
        assert_ok(dynamics_step(dynamics, STEP, NULL, &test_error));
    }
}

static double strut(const void *context, double length, double rate)
{
    (void)context;
    return 9000.0 + 2e5 * (0.5 - length) - 1.2e4 * rate;
}

static void add_rod(Dynamics *dynamics, BodyIndex a, BodyIndex b, Vec3 from, Vec3 to)
{
    dynamics_add_joint(dynamics, &(JointDef){JOINT_DISTANCE, a, b, pose_of(from, quat_identity()),
                                             .far_point = to});
}

static ShaftIndex add_corner(Dynamics *dynamics, Car *car, int index, Vec3 middle, BodyIndex rack)
{
    const double side = index % 2 ? -1.0 : 1.0;
    const Vec3 hub = vec_add(middle, vec3(0, 0.9 * side, 0));
    const BodyIndex upright = add_block(dynamics, hub, 20, vec3(0.15, 0.15, 0.35));
    BodyIndex arm = DYNAMICS_NONE;
    for (int i = 0; i < 2; i++) {
        const Vec3 inner = vec_add(middle, vec3(0, (i ? 0.3 : 0.45) * side, i ? -0.1 : 0.2));
        const Vec3 outer = vec3(hub.x, hub.y - 0.12 * side, inner.z);
        arm = add_block(dynamics, vec_lerp(inner, outer, 0.5), 12, vec3(0.3, 0.4, 0.05));
        join(dynamics, JOINT_REVOLUTE, arm, car->chassis, inner, along_x);
        join(dynamics, JOINT_SPHERICAL, arm, upright, outer, along_z);
    }
    const Vec3 seat = vec_add(middle, vec3(0, 0.6 * side, -0.1));
    dynamics_add_spring(dynamics, &(SpringDef){car->chassis, arm, vec_add(seat, vec3(0, 0, 0.5)),
                                               seat, strut, NULL});
    add_rod(dynamics, rack, upright, vec_add(middle, vec3(-0.2, 0.37 * side, 0.03)),
            vec_add(middle, vec3(-0.2, 0.78 * side, 0.03)));

    const BodyIndex wheel = car->wheels[index] = add_block(dynamics, hub, 70, vec3(0.8, 0.3, 0.8));
    join(dynamics, JOINT_REVOLUTE, wheel, upright, hub, along_y);
    car->brakes[index] = join(dynamics, JOINT_BRAKE, wheel, upright, hub, along_y);
    dynamics_add_shape(dynamics, wheel,
                       &(ShapeDef){SHAPE_CYLINDER, pose_of(vec3(0, 0, 0), quat_z_along(along_y)),
                                   vec3(0.94, 0, 0.3), .group = 1 + car->chassis, .sensor = true});
    const ShaftIndex axle = dynamics_add_shaft(dynamics, 0.4);
    dynamics_add_coupling(dynamics, &(CouplingDef){COUPLING_BODY, {axle}, wheel, {along_y}, 0});
    return axle;
}

static ShaftIndex add_differential(Dynamics *dynamics, ShaftIndex a, ShaftIndex b,
                                   CouplingIndex *lock)
{
    const ShaftIndex cage = dynamics_add_shaft(dynamics, 0.6);
    dynamics_add_coupling(dynamics, &(CouplingDef){COUPLING_PLANETARY, {cage, a, b}, .ratio = -1});
    *lock =
        dynamics_add_coupling(dynamics, &(CouplingDef){.type = COUPLING_CLUTCH, .shafts = {a, b}});
    return cage;
}

Car add_car(Dynamics *dynamics, Vec3 position)
{
    Car car = {.chassis =
                   add_block(dynamics, vec_add(position, vec3(0, 0, 0.3)), 2000, vec3(4.4, 2, 1))};
    const Vec3 front = vec_add(position, vec3(1.6, 0, 0));
    const BodyIndex rack = add_block(dynamics, front, 8, vec3(0.05, 0.7, 0.05));
    car.steering = join(dynamics, JOINT_LINEAR_DRIVE, rack, car.chassis, front, along_y);

    ShaftIndex propellers[2];
    for (int i = 0; i < 2; i++) {
        const Vec3 middle = vec_add(position, vec3(i ? -1.6 : 1.6, 0, 0));
        const ShaftIndex left = add_corner(dynamics, &car, 2 * i, middle, i ? car.chassis : rack);
        const ShaftIndex right =
            add_corner(dynamics, &car, 2 * i + 1, middle, i ? car.chassis : rack);
        const ShaftIndex cage = add_differential(dynamics, left, right, &car.locks[i]);
        propellers[i] = dynamics_add_shaft(dynamics, 0.5);
        dynamics_add_coupling(dynamics, &(CouplingDef){COUPLING_ANGLED_GEARBOX,
                                                       {propellers[i], cage},
                                                       car.chassis,
                                                       {along_x, along_y},
                                                       0.2});
    }
    const ShaftIndex output =
        add_differential(dynamics, propellers[0], propellers[1], &car.locks[2]);
    car.motor = dynamics_add_shaft(dynamics, 0.3);
    car.gearbox = dynamics_add_coupling(
        dynamics,
        &(CouplingDef){COUPLING_GEARBOX, {car.motor, output}, car.chassis, {along_x}, 0.4});
    return car;
}

void add_road(Dynamics *dynamics)
{
    const BodyIndex road = add_fixed(dynamics, at(0, 0, 0));
    for (int i = 0; i < 40; i++) {
        dynamics_add_shape(
            dynamics, road,
            &(ShapeDef){SHAPE_BOX, at(10.0 * i, 0, -1), vec3(10, 200, 2), .friction = 0.9});
        dynamics_add_shape(
            dynamics, road,
            &(ShapeDef){SHAPE_SPHERE, at(8 + 7.0 * i, 0.9, -0.9), vec3(2, 0, 0), .friction = 0.9});
    }
}

static void apply_tire_forces(Dynamics *dynamics, BodyIndex wheel)
{
    const Contact *contacts = NULL;
    const size_t count = dynamics_contacts(dynamics, wheel, &contacts);
    for (size_t i = 0; i < count; i++) {
        const Contact *contact = &contacts[i];
        const Vec3 velocity = body_velocity_at(dynamics_body(dynamics, wheel), contact->point);
        const double load =
            greater(4e5 * contact->depth - 2e3 * vec_dot(velocity, contact->normal), 0.0);
        const Vec3 grip = vec_cap(vec_scale(vec_reject(velocity, contact->normal), -5e3),
                                  contact->friction * load);
        dynamics_apply_force(dynamics, wheel, vec_add_scaled(grip, contact->normal, load),
                             contact->point);
    }
}

Status drive_car(Dynamics *dynamics, const Car *car, int step)
{
    const double time = step * STEP;
    TRY(dynamics_collide(dynamics, &test_error));
    dynamics_drive_joint(dynamics, car->steering, 0.004 * cos(3.0 * time));
    dynamics_set_coupling(dynamics, car->gearbox, time < 1.0 ? 0.4 : 0.8);
    dynamics_apply_shaft_torque(dynamics, car->motor, 2200.0);
    for (int i = 0; i < 3; i++) {
        dynamics_set_coupling(dynamics, car->locks[i], fmod(time, 1.0) < 0.5 ? 100.0 : 1e4);
    }
    for (int i = 0; i < 4; i++) {
        dynamics_drive_joint(dynamics, car->brakes[i], fmod(time, 2.0) > 1.8 ? 4000.0 : 0.0);
        apply_tire_forces(dynamics, car->wheels[i]);
    }
    return dynamics_step(dynamics, STEP, NULL, &test_error);
}
