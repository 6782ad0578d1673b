#include "drone/gimbal.h"

static const double LEVELLING_RATE = 12.0; /* rad/s */
static const double AIMING_RATE = 2.5;     /* rad/s */
static const double AIMING_LAG = 0.05;     /* s */

static Quat levelling(double pitch, double roll)
{
    return quat_from_angles(vec3(-roll, -pitch, 0));
}

Gimbal gimbal_for(const strand_drone_def *def, Quat airframe, Vec3 sight)
{
    const Vec3 up = quat_rotate(quat_inverse(airframe), vec3(0, 0, 1));
    const double pitch = atan2(-up.x, up.z);
    const double roll = asin(clamp(up.y, -1.0, 1.0));
    const Quat level = quat_mul(airframe, levelling(pitch, roll));
    const Vec3 seen = quat_rotate(quat_inverse(level), sight);
    const double pitch_stop = radians(def->gimbal_pitch_deg);
    const double roll_stop = radians(def->gimbal_roll_deg);
    return (Gimbal){.pitch = clamp(pitch, -pitch_stop, pitch_stop),
                    .roll = clamp(roll, -roll_stop, roll_stop),
                    .pan = atan2(seen.y, seen.x),
                    .tilt = atan2(-seen.z, vec_length(vec_flat(seen)))};
}

static double aim(double angle, double wanted, double step)
{
    const double rate = wrap_angle(wanted - angle) / (AIMING_LAG + step);
    return angle + clamp(rate, -AIMING_RATE, AIMING_RATE) * step;
}

void gimbal_follow(Gimbal *gimbal, const Gimbal *wanted, double step)
{
    gimbal->pitch = approach(gimbal->pitch, wanted->pitch, LEVELLING_RATE * step);
    gimbal->roll = approach(gimbal->roll, wanted->roll, LEVELLING_RATE * step);
    gimbal->pan = aim(gimbal->pan, wanted->pan, step);
    gimbal->tilt = aim(gimbal->tilt, wanted->tilt, step);
}

Quat gimbal_rotation(const Gimbal *gimbal)
{
    return quat_mul(levelling(gimbal->pitch, gimbal->roll),
                    quat_from_angles(vec3(0, gimbal->tilt, gimbal->pan)));
}
