#include "drone/setpoint.h"

static const double BRAKING = 0.7;      /* of the acceleration limit; the rest is its reserve */
static const double CLOSING_RATE = 1.5; /* 1/s, over the last metres */
static const double RESPONSE = 0.15;    /* s in which it takes up a velocity */
static const double BUILD_UP = 0.25;    /* s from no acceleration to the limit */
static const double VERTICAL = 0.7;     /* of the acceleration limit */
static const double TURNING_RATE = 1.2; /* rad/s */
static const double TURNING_GAIN = 2.5; /* 1/s */
static const double LEASH = 3.0;        /* m */

/* sqrt(2 a d) from afar, blended into a straight line through the goal so that it doesn't chatter.
 */
static double closing_speed(double distance, double acceleration)
{
    const double knee = BRAKING * acceleration / CLOSING_RATE;
    return sqrt(2.0 * BRAKING * acceleration * distance + square(knee)) - knee;
}

double setpoint_braking_distance(const strand_drone_def *def, double speed)
{
    return square(speed) / (2.0 * BRAKING * def->acceleration) + speed * (RESPONSE + BUILD_UP);
}

Vec3 setpoint_wish(const Setpoint *setpoint, const strand_drone_def *def, const Goal *goal)
{
    const Vec3 way = vec_flat(vec_sub(goal->position, setpoint->position));
    const double speed = lesser(closing_speed(vec_length(way), def->acceleration), goal->speed);
    return vec_cap(vec_add_scaled(goal->velocity, vec_unit(way), speed), def->max_speed);
}

void setpoint_follow(Setpoint *setpoint, const strand_drone_def *def, const Goal *goal, Vec3 wish,
                     double step)
{
    const double rise = goal->position.z - setpoint->position.z;
    const double upward = VERTICAL * def->acceleration;
    const double climb =
        clamp(copysign(closing_speed(fabs(rise), upward), rise), -goal->sink, def->climb_rate);

    const Vec3 lacking = vec_flat(vec_sub(wish, setpoint->velocity));
    Vec3 wanted = vec_cap(vec_scale(lacking, 1.0 / RESPONSE), def->acceleration);
    wanted.z = clamp((climb - setpoint->velocity.z) / RESPONSE, -upward, upward);
    const Vec3 change =
        vec_cap(vec_sub(wanted, setpoint->acceleration), def->acceleration * step / BUILD_UP);
    setpoint->acceleration = vec_add(setpoint->acceleration, change);
    setpoint->velocity = vec_add_scaled(setpoint->velocity, setpoint->acceleration, step);
    setpoint->position = vec_add_scaled(setpoint->position, setpoint->velocity, step);

    const double turn = TURNING_GAIN * wrap_angle(goal->heading - setpoint->heading);
    setpoint->heading += clamp(turn, -TURNING_RATE, TURNING_RATE) * step;
}

/* Across and up apart: a drone that a gale holds back must not lose its height over it. */
void setpoint_leash(Setpoint *setpoint, Vec3 position)
{
    const Vec3 lead = vec_sub(setpoint->position, position);
    if (square(lead.x) + square(lead.y) > square(LEASH) || fabs(lead.z) > LEASH) {
        setpoint->position = vec_add(position, vec_cap(vec_flat(lead), LEASH));
        setpoint->position.z += clamp(lead.z, -LEASH, LEASH);
    }
}
