/* The channels that all bodies share. */
#include "part/registry.h"

/* Defines a channel's reader as an expression of `body`. */
#define READER(name, expression)                                      \
    static double name(void const *part, int index, const Site *site) \
    {                                                                 \
        (void)part;                                                   \
        const BodyState *body = dynamics_body(site->dynamics, index); \
        return expression;                                            \
    }

static Vec3 frame_velocity(const BodyState *body)
{
    return body_velocity_at(body, body->pose.position);
}

/* What an accelerometer at the centre of mass reads. */
static Vec3 specific_force(const BodyState *body, const Site *site)
{
    return mat_unapply(body->axes, vec_sub(body->acceleration, site->gravity));
}

READER(x, body->pose.position.x)
READER(y, body->pose.position.y)
READER(z, body->pose.position.z)
READER(speed, vec_dot(frame_velocity(body), body->axes.x))
READER(roll, mat_roll(body->axes))
READER(pitch, mat_pitch(body->axes))
READER(yaw, mat_yaw(body->axes))
READER(roll_rate, vec_dot(body->angular_velocity, body->axes.x))
READER(pitch_rate, vec_dot(body->angular_velocity, body->axes.y))
READER(yaw_rate, vec_dot(body->angular_velocity, body->axes.z))
READER(qw, body->pose.rotation.w)
READER(qx, body->pose.rotation.x)
READER(qy, body->pose.rotation.y)
READER(qz, body->pose.rotation.z)
READER(vx, frame_velocity(body).x)
READER(vy, frame_velocity(body).y)
READER(vz, frame_velocity(body).z)
READER(ax, specific_force(body, site).x)
READER(ay, specific_force(body, site).y)
READER(az, specific_force(body, site).z)

#define ROW(quantity, in, text) \
    {.name = #quantity, .unit = (in), .meaning = (text), .read = (quantity)}

static const ChannelRow rows[] = {
    ROW(x, "m", "Position of the reference frame along X"),
    ROW(y, "m", "Position of the reference frame along Y"),
    ROW(z, "m", "Height of the reference frame"),
    ROW(speed, "m/s", "Forward component of the reference frame's velocity"),
    ROW(roll, "rad", "Roll; positive with the left side up"),
    ROW(pitch, "rad", "Pitch; negative with the nose up"),
    ROW(yaw, "rad", "Heading, counter-clockwise from +X"),
    ROW(roll_rate, "rad/s", "Angular velocity about the body's own X"),
    ROW(pitch_rate, "rad/s", "Angular velocity about the body's own Y"),
    ROW(yaw_rate, "rad/s", "Angular velocity about the body's own Z"),
    ROW(qw, "", "Rotation as a quaternion: the scalar part"),
    ROW(qx, "", "Rotation as a quaternion: X"),
    ROW(qy, "", "Rotation as a quaternion: Y"),
    ROW(qz, "", "Rotation as a quaternion: Z"),
    ROW(vx, "m/s", "Velocity of the reference frame along the world's X"),
    ROW(vy, "m/s", "Velocity of the reference frame along the world's Y"),
    ROW(vz, "m/s", "Velocity of the reference frame along the world's Z"),
    ROW(ax, "m/s²", "Specific force at the centre of mass along the body's own X"),
    ROW(ay, "m/s²", "Specific force at the centre of mass along the body's own Y"),
    ROW(az, "m/s²", "Specific force at the centre of mass along the body's own Z; +g at rest"),
};

void site_add_body_channels(Site *site, const char *name, BodyIndex body)
{
    site_add_channels(site, name, rows, COUNT_OF(rows), (ChannelSource){.index = body});
}
