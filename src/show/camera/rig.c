#include "show/camera/rig.h"

#include "show/model/shape.h"

/* rad/s */
static const double travel_frequency = 5.0;
static const double turn_frequency = 2.6;
static const double reframe_frequency = 2.2; /* when the shot changes */
static const double lift_frequency = 9.0;
static const double slope_frequency = 1.8;

static const double slope_share = 0.75; /* of a slope that the camera follows */
static const double steepest = 0.35;    /* that it follows */

static const double lift_rise_time = 0.08; /* s */
static const double lift_fall_time = 2.0;  /* s */
static const double look_ahead_time = 0.4; /* s: rising ground is met before it arrives */
static const double least_clearance = 0.2; /* of the shot's, kept even at the price of a jolt */
static const double teleport = 8.0;        /* m: a subject that jumps further gets a cut */

Quat looking_along(Vec3 direction)
{
    return quat_from_angles(vec3(0.0, -atan2(direction.z, hypot(direction.x, direction.y)),
                                 atan2(direction.y, direction.x)));
}

static void place(Rig *rig, const Subject *subject, const Shot *shot)
{
    *rig = (Rig){.x = spring_at(subject->focus.x, subject->velocity.x),
                 .y = spring_at(subject->focus.y, subject->velocity.y),
                 .z = spring_at(subject->focus.z, 0),
                 .aim_z = spring_at(subject->focus.z, 0),
                 .heading = spring_at(atan2(subject->facing.y, subject->facing.x), 0),
                 .distance = spring_at(shot->distance, 0),
                 .bearing = spring_at(shot->bearing, 0),
                 .height = spring_at(shot->height, 0),
                 .fov = spring_at(shot->fov, 0)};
}

/* Behind a subject that climbs, the camera goes down the slope too, and so keeps the horizon. */
static double slope_under(Vec3 center, Vec3 back, double distance, Floor floor)
{
    const double ahead = floor.height(floor.context, vec_add_scaled(center, back, -distance));
    const double behind = floor.height(floor.context, vec_add_scaled(center, back, distance));
    const double grounded = smoothstep(distance, 0.5 * distance, center.z - 0.5 * (ahead + behind));
    return grounded * clamp((ahead - behind) / (2.0 * distance), 0.0, steepest);
}

static double follow_heading(Rig *rig, Vec3 facing, double elapsed)
{
    const double turn = wrap_angle(atan2(facing.y, facing.x) - rig->heading.goal);
    const double goal = rig->heading.goal + (vec_length(facing) > 0.5 ? turn : 0.0);
    return spring_follow(&rig->heading, goal, turn_frequency, 0.0, elapsed);
}

/* How far an eye must rise to clear the floor, and to see over it to the aim. It is measured from
 * the eye without any lift, so that a lift never feeds on itself. */
static double lift_needed(Vec3 eye, Vec3 aim, Vec3 velocity, double clearance, Floor floor)
{
    const Vec3 ahead = vec_add_scaled(eye, vec_flat(velocity), look_ahead_time);
    const double climb = greater(velocity.z, 0.0) * look_ahead_time;
    double lift =
        greater(floor.height(floor.context, eye), floor.height(floor.context, ahead) - climb) +
        clearance - eye.z;
    /* A subject under the water would otherwise drive the camera far up. */
    const double buried = greater(floor.height(floor.context, aim) - aim.z, 0.0);
    for (int i = 1; i <= 2; i++) {
        const double share = 0.25 * i;
        const Vec3 between = vec_lerp(eye, aim, share);
        const double over = floor.height(floor.context, between) - between.z;
        lift = greater(lift, (over - share * buried) / (1.0 - share) + 0.4 * clearance);
    }
    return greater(lift, 0.0);
}

void rig_follow(Rig *rig, const Subject *subject, const Shot *shot, Floor floor, double elapsed)
{
    const Vec3 focus = subject->focus;
    const Vec3 last = vec3(rig->x.goal, rig->y.goal, rig->z.goal);
    if (!rig->placed ||
        vec_distance(vec_add_scaled(last, subject->velocity, elapsed), focus) > teleport) {
        place(rig, subject, shot);
        elapsed = 0.0;
    }
    const Vec3 center = vec3(spring_follow(&rig->x, focus.x, travel_frequency, 1.0, elapsed),
                             spring_follow(&rig->y, focus.y, travel_frequency, 1.0, elapsed),
                             spring_follow(&rig->z, focus.z, shot->agility, 0.0, elapsed));
    rig->aim = vec3(center.x, center.y,
                    spring_follow(&rig->aim_z, focus.z, 1.6 * shot->agility, 0.0, elapsed));

    const double distance =
        spring_follow(&rig->distance, shot->distance, reframe_frequency, 0.0, elapsed);
    const double bearing =
        spring_follow(&rig->bearing, shot->bearing, reframe_frequency, 0.0, elapsed);
    const double height =
        spring_follow(&rig->height, shot->height, reframe_frequency, 0.0, elapsed);
    spring_follow(&rig->fov, shot->fov, reframe_frequency, 0.0, elapsed);
    const Vec3 back =
        heading_direction(follow_heading(rig, subject->facing, elapsed) + PI + bearing);
    const double slope = slope_under(center, back, distance, floor);
    rig->slope = rig->placed ? rig->slope : spring_at(slope, 0);
    const double drop =
        slope_share * distance * spring_follow(&rig->slope, slope, slope_frequency, 0.0, elapsed);
    rig->eye = vec_add(vec_add_scaled(center, back, distance), vec3(0, 0, height - drop));

    const double needed =
        lift_needed(rig->eye, rig->aim, subject->velocity, shot->clearance, floor);
    if (!rig->placed) {
        rig->wanted_lift = needed;
        rig->lift = spring_at(needed, 0);
        rig->placed = true;
    }
    rig->wanted_lift = relax(rig->wanted_lift, needed,
                             needed > rig->wanted_lift ? lift_rise_time : lift_fall_time, elapsed);
    rig->eye.z += spring_follow(&rig->lift, rig->wanted_lift, lift_frequency, 0.0, elapsed);
    rig->eye.z = greater(rig->eye.z,
                         floor.height(floor.context, rig->eye) + least_clearance * shot->clearance);
}
