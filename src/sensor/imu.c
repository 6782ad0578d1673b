/* An IMU: the mean specific force and angular rate since its last sample, with white noise and a
 * bias that walks. */
#include "sensor/sensor.h"

static void accumulate(Sensor *sensor, const Site *site)
{
    ImuState *imu = &sensor->state.imu;
    const BodyState *body = dynamics_body(site->dynamics, sensor->plan.body);
    const Vec3 arm = vec_sub(body_point(body, sensor->mount.position), body->center);
    const Vec3 turning =
        vec_add(vec_cross(body->angular_acceleration, arm),
                vec_cross(body->angular_velocity, vec_cross(body->angular_velocity, arm)));
    const Quat into = quat_inverse(quat_mul(body->pose.rotation, sensor->mount.rotation));
    imu->force_sum =
        vec_add(imu->force_sum,
                quat_rotate(into, vec_sub(vec_add(body->acceleration, turning), site->gravity)));
    imu->rate_sum = vec_add(imu->rate_sum, quat_rotate(into, body->angular_velocity));
}

static Vec3 with_noise(Site *site, Vec3 value, double deviation)
{
    value.x += sensor_noise(site, deviation);
    value.y += sensor_noise(site, deviation);
    value.z += sensor_noise(site, deviation);
    return value;
}

static void sample(Sensor *sensor, Site *site)
{
    ImuState *imu = &sensor->state.imu;
    const strand_sensor_def *def = &sensor->plan.def;
    const double steps = (double)sensor->state.steps;
    if (steps == 0.0) {
        accumulate(sensor, site);
    }
    const double share = 1.0 / greater(steps, 1.0);
    imu->force_bias = with_noise(site, imu->force_bias, def->bias_walk * sqrt(steps * site->step));
    imu->rate_bias =
        with_noise(site, imu->rate_bias, def->gyro_bias_walk * sqrt(steps * site->step));
    imu->force =
        with_noise(site, vec_add_scaled(imu->force_bias, imu->force_sum, share), def->noise);
    imu->rate =
        with_noise(site, vec_add_scaled(imu->rate_bias, imu->rate_sum, share), def->gyro_noise);
    imu->force_sum = imu->rate_sum = vec3(0, 0, 0);
}

static void add_channels(Sensor *sensor, Site *site)
{
    static const ChannelRow rows[] = {
        {"ax", "m/s²", "Specific force along the sensor's X",
         .offset = offsetof(ImuState, force.x)},
        {"ay", "m/s²", "Specific force along the sensor's Y",
         .offset = offsetof(ImuState, force.y)},
        {"az", "m/s²", "Specific force along the sensor's Z; +g at rest",
         .offset = offsetof(ImuState, force.z)},
        {"roll_rate", "rad/s", "Angular rate about the sensor's X",
         .offset = offsetof(ImuState, rate.x)},
        {"pitch_rate", "rad/s", "Angular rate about the sensor's Y",
         .offset = offsetof(ImuState, rate.y)},
        {"yaw_rate", "rad/s", "Angular rate about the sensor's Z",
         .offset = offsetof(ImuState, rate.z)},
    };
    site_add_channels(site, sensor->name, rows, COUNT_OF(rows),
                      (ChannelSource){.values = &sensor->state.imu});
}

const SensorKind imu_kind = {add_channels, accumulate, sample};
