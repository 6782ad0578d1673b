/* Between strand's frame and an engine's, both ways. It needs no library.
 *
 *             forward  left  up   hands  length  positive steering  a front face on the screen
 *   strand    +X       +Y    +Z   right  m       left               counter-clockwise
 *   Unreal    +X       −Y    +Z   left   cm      right              counter-clockwise
 *   Unity     +Z       −X    +Y   left   m       right              clockwise
 *   glTF      +Z       +X    +Y   right  m       left               counter-clockwise
 *
 * Masses stay in kg, times in s and angles in radians. So Unreal's force is in kg cm/s² and its
 * torque in kg cm²/s², as its physics takes them. Bodies' own axes change as the world's do, so
 * convert a mesh's vertices as positions. Each engine stores a quaternion as x, y, z, w:
 *
 *     strand_quat q = strand_rotation_to(STRAND_UNREAL, pose.rotation);
 *     FQuat rotation(q.x, q.y, q.z, q.w);
 */
#ifndef STRAND_CONVENTIONS_H
#define STRAND_CONVENTIONS_H

#include <strand/types.h>

STRAND_BEGIN

typedef enum strand_convention { STRAND_UNREAL = 0, STRAND_UNITY, STRAND_GLTF } strand_convention;

/* The engine's units of length in a metre. */
static inline double strand_units_per_metre(strand_convention engine)
{
    return engine == STRAND_UNREAL ? 100.0 : 1.0;
}

/* 1 for a right-handed engine, −1 for a left-handed one. */
static inline double strand_handedness(strand_convention engine)
{
    return engine == STRAND_GLTF ? 1.0 : -1.0;
}

static inline strand_vec3 strand_scaled(strand_vec3 v, double factor)
{
    const strand_vec3 scaled = {v.x * factor, v.y * factor, v.z * factor};
    return scaled;
}

/* Factors along the axes, such as an instance's scale. They are reordered, and keep their signs. */
static inline strand_vec3 strand_scale_to(strand_convention engine, strand_vec3 scale)
{
    const strand_vec3 y_up = {scale.y, scale.z, scale.x};
    return engine == STRAND_UNREAL ? scale : y_up;
}

static inline strand_vec3 strand_scale_from(strand_convention engine, strand_vec3 scale)
{
    const strand_vec3 z_up = {scale.z, scale.x, scale.y};
    return engine == STRAND_UNREAL ? scale : z_up;
}

/* Normals and other vectors without a unit. */
static inline strand_vec3 strand_direction_to(strand_convention engine, strand_vec3 direction)
{
    direction.y *= strand_handedness(engine);
    return strand_scale_to(engine, direction);
}

static inline strand_vec3 strand_direction_from(strand_convention engine, strand_vec3 direction)
{
    direction = strand_scale_from(engine, direction);
    direction.y *= strand_handedness(engine);
    return direction;
}

static inline strand_vec3 strand_position_to(strand_convention engine, strand_vec3 position)
{
    return strand_scaled(strand_direction_to(engine, position), strand_units_per_metre(engine));
}

static inline strand_vec3 strand_position_from(strand_convention engine, strand_vec3 position)
{
    return strand_scaled(strand_direction_from(engine, position),
                         1.0 / strand_units_per_metre(engine));
}

/* Also for accelerations. */
static inline strand_vec3 strand_velocity_to(strand_convention engine, strand_vec3 velocity)
{
    return strand_position_to(engine, velocity);
}

static inline strand_vec3 strand_velocity_from(strand_convention engine, strand_vec3 velocity)
{
    return strand_position_from(engine, velocity);
}

static inline strand_vec3 strand_force_to(strand_convention engine, strand_vec3 force)
{
    return strand_position_to(engine, force);
}

static inline strand_vec3 strand_force_from(strand_convention engine, strand_vec3 force)
{
    return strand_position_from(engine, force);
}

/* An axis of rotation is a cross product, so a mirror turns it round as well. */
static inline strand_vec3 strand_angular_velocity_to(strand_convention engine, strand_vec3 rate)
{
    return strand_scaled(strand_direction_to(engine, rate), strand_handedness(engine));
}

static inline strand_vec3 strand_angular_velocity_from(strand_convention engine, strand_vec3 rate)
{
    return strand_scaled(strand_direction_from(engine, rate), strand_handedness(engine));
}

static inline strand_vec3 strand_torque_to(strand_convention engine, strand_vec3 torque)
{
    const double units = strand_units_per_metre(engine);
    return strand_scaled(strand_angular_velocity_to(engine, torque), units * units);
}

static inline strand_vec3 strand_torque_from(strand_convention engine, strand_vec3 torque)
{
    const double units = strand_units_per_metre(engine);
    return strand_scaled(strand_angular_velocity_from(engine, torque), 1.0 / (units * units));
}

static inline strand_quat strand_rotation_to(strand_convention engine, strand_quat rotation)
{
    const strand_vec3 own = {rotation.x, rotation.y, rotation.z};
    const strand_vec3 axis = strand_angular_velocity_to(engine, own);
    const strand_quat converted = {rotation.w, axis.x, axis.y, axis.z};
    return converted;
}

static inline strand_quat strand_rotation_from(strand_convention engine, strand_quat rotation)
{
    const strand_vec3 theirs = {rotation.x, rotation.y, rotation.z};
    const strand_vec3 axis = strand_angular_velocity_from(engine, theirs);
    const strand_quat converted = {rotation.w, axis.x, axis.y, axis.z};
    return converted;
}

static inline strand_pose strand_pose_to(strand_convention engine, strand_pose pose)
{
    pose.position = strand_position_to(engine, pose.position);
    pose.rotation = strand_rotation_to(engine, pose.rotation);
    return pose;
}

static inline strand_pose strand_pose_from(strand_convention engine, strand_pose pose)
{
    pose.position = strand_position_from(engine, pose.position);
    pose.rotation = strand_rotation_from(engine, pose.rotation);
    return pose;
}

/* Also for a heading, a yaw rate or any other turn about the upward axis. */
static inline double strand_steering_to(strand_convention engine, double steering)
{
    return steering * strand_handedness(engine);
}

static inline double strand_steering_from(strand_convention engine, double steering)
{
    return steering * strand_handedness(engine);
}

/* Reorders a list of triangles in place, so that their fronts stay in front. It serves both ways.
 * A converted scene looks the same as before, so only an engine that wants clockwise fronts needs
 * another order: the mirror between strand and Unreal asks for none. */
static inline void strand_convert_winding(strand_convention engine, uint32_t *indices, size_t count)
{
    for (size_t i = 0; engine == STRAND_UNITY && indices && i + 2 < count; i += 3) {
        const uint32_t second = indices[i + 1];
        indices[i + 1] = indices[i + 2];
        indices[i + 2] = second;
    }
}

STRAND_END
#endif
