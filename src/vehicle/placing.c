/* Putting a vehicle somewhere: at a given height, or at rest on what lies there. */
#include "part/obstacles.h"
#include "vehicle/vehicle_state.h"

#include <string.h>

static const double DEEPEST_START = 0.3; /* in tyre radii; from deeper a wheel would be shot out */

static const Vec3 UP = {0, 0, 1};

static Vec3 standing_wheel(const Vehicle *vehicle, int wheel)
{
    return vehicle->stance.poses[vehicle->model.mechanism.hubs[wheel].spindle].position;
}

/* The rotation that lays the frame onto the plane that best fits the ground under the wheels. */
static Quat fit_ground(const Vehicle *vehicle, const Ground *ground, Pose level)
{
    const int count = vehicle->info.wheel_count;
    Vec3 points[WHEEL_LIMIT];
    Vec3 mean = vec3(0, 0, 0);
    for (int i = 0; i < count; i++) {
        points[i] = standing_wheel(vehicle, i);
        const Vec3 place = pose_apply(level, points[i]);
        points[i].z = ground_height(ground, place.x, place.y);
        mean = vec_add_scaled(mean, points[i], 1.0 / count);
    }
    /* Wheels come in mirrored pairs, so the two slopes don't depend on each other. */
    Vec3 rise = vec3(0, 0, 0);
    Vec3 run = vec3(1e-9, 1e-9, 0);
    for (int i = 0; i < count; i++) {
        const Vec3 offset = vec_sub(points[i], mean);
        rise = vec_add_scaled(rise, offset, offset.z);
        run = vec_add(run, vec_mul(offset, offset));
    }
    const Mat3 axes = axes_from_xy(vec3(1, 0, rise.x / run.x), vec3(0, 1, rise.y / run.y));
    return quat_mul(level.rotation, quat_from_mat(axes));
}

/* m that the frame must rise for no wheel to press harder than at rest. */
static double lift_to_rest(const Vehicle *vehicle, const Site *site, Pose frame)
{
    const double upright = quat_rotate(frame.rotation, UP).z;
    double lift = -INFINITY;
    for (int i = 0; i < vehicle->info.wheel_count; i++) {
        const Vec3 center = pose_apply(frame, standing_wheel(vehicle, i));
        const double top = greater(ground_height(site->ground, center.x, center.y),
                                   obstacles_top(site, center.x, center.y, 0.0));
        const double loaded = vehicle->wheel_infos[i].radius - vehicle->stance.wheels[i].deflection;
        lift = greater(lift, top + loaded / upright - center.z);
    }
    for (int i = 0; i < vehicle->outline.count; i++) {
        const Vec3 point =
            pose_apply(pose_mul(frame, vehicle->stance.poses[CHASSIS]), vehicle->outline.points[i]);
        lift = greater(lift, ground_height(site->ground, point.x, point.y) - point.z);
    }
    return lift;
}

static Pose resting_frame(const Vehicle *vehicle, const Site *site, Pose level)
{
    Pose frame = pose_of(level.position, fit_ground(vehicle, site->ground, level));
    frame.position.z += lift_to_rest(vehicle, site, frame);
    if (site->sea.present) {
        const double water_line = vehicle->stance.poses[CHASSIS].position.z +
                                  vehicle->info.hull_min.z + vehicle->info.draught;
        level.position.z =
            sea_height(&site->sea, level.position.x, level.position.y, site->time) - water_line;
        if (lift_to_rest(vehicle, site, level) < 0.0 && level.position.z > frame.position.z) {
            return level;
        }
    }
    return frame;
}

static Status refuse_burial(const Vehicle *vehicle, const Ground *ground, Pose frame, Error *error)
{
    double deepest = 0.0;
    bool buried = false;
    for (int i = 0; i < vehicle->info.wheel_count; i++) {
        const strand_wheel_info *wheel = &vehicle->wheel_infos[i];
        const Vec3 center = pose_apply(frame, wheel->position);
        const double depth = ground_height(ground, center.x, center.y) + wheel->radius - center.z;
        deepest = greater(deepest, depth);
        buried |= depth > DEEPEST_START * wheel->radius;
    }
    return buried ? BAD_INPUT(error,
                              "vehicle.position: at z = %g a wheel is %.2f m under the ground; "
                              "give %.2f or more, or no height to rest it on the ground",
                              frame.position.z, deepest, frame.position.z + deepest + 0.005)
                  : STRAND_OK;
}

Status placing_find(const Vehicle *vehicle, const Site *site, Vec3 position, double heading,
                    Placing *placing, Error *error)
{
    const Quat rotation = quat_about(UP, heading);
    if (position.z <= STRAND_ON_GROUND) {
        *placing =
            (Placing){resting_frame(vehicle, site, pose_of(vec_flat(position), rotation)), true};
        return STRAND_OK;
    }
    *placing = (Placing){pose_of(position, rotation), false};
    return refuse_burial(vehicle, site->ground, placing->frame, error);
}

void placing_apply(Vehicle *vehicle, Site *site, Placing placing, double speed)
{
    const Mechanism *mechanism = &vehicle->model.mechanism;
    const Vec3 velocity = quat_rotate(placing.frame.rotation, vec3(speed, 0, 0));
    for (LinkIndex i = 0; (size_t)i < mechanism->links.count; i++) {
        const Pose local =
            placing.settled ? vehicle->stance.poses[i] : mechanism->links.items[i].body.pose;
        dynamics_place_body(site->dynamics, assembly_body(&vehicle->assembly, i),
                            pose_mul(placing.frame, local), velocity, vec3(0, 0, 0));
    }
    assembly_steer(&vehicle->assembly, 0.0);
    for (int i = 0; i < mechanism->hub_count; i++) {
        for (int which = 0; which < vehicle->model.wheels[i].tire_count; which++) {
            tire_reset(vehicle->tires[i][which]);
        }
    }
    drive_start_at(vehicle->drive, site, speed);

    vehicle->state = (VehicleState){0};
    vehicle->hull = (HullState){.near_ground = UINT64_MAX};
    memset(vehicle->wheels, 0, sizeof vehicle->wheels);
    floating_measure(vehicle, site);
}

Status vehicle_place(Vehicle *vehicle, Site *site, Vec3 position, double heading, double speed,
                     Error *error)
{
    Placing placing;
    TRY(placing_find(vehicle, site, position, heading, &placing, error));
    placing_apply(vehicle, site, placing, speed);
    return STRAND_OK;
}
