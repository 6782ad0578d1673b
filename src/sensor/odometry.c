/* Wheel odometry: an encoder on each wheel, and the mean distance that they have counted. Like a
 * real one it believes a wheel that slips. */
#include "base/text.h"
#include "sensor/sensor.h"

static void accumulate(Sensor *sensor, const Site *site)
{
    for (int32_t i = 0; i < sensor->plan.encoder_count; i++) {
        sensor->state.odometry.angles[i] +=
            site_get(site, sensor->plan.encoders[i].spin) * site->step;
    }
}

static void sample(Sensor *sensor, Site *site)
{
    OdometryState *odometry = &sensor->state.odometry;
    const SensorPlan *plan = &sensor->plan;
    const double tick = 2.0 * PI / plan->def.ticks;
    double rolled = 0.0;
    for (int32_t i = 0; i < plan->encoder_count; i++) {
        const double ticks = round(odometry->angles[i] / tick);
        rolled +=
            (ticks - odometry->ticks[i]) * tick * plan->encoders[i].radius / plan->encoder_count;
        odometry->ticks[i] = ticks;
    }
    const double elapsed = (double)sensor->state.steps * site->step;
    if (elapsed > 0.0) {
        odometry->speed =
            rolled * (1.0 + plan->def.radius_error) / elapsed + sensor_noise(site, plan->def.noise);
        odometry->distance += odometry->speed * elapsed;
    }
}

static void add_channels(Sensor *sensor, Site *site)
{
    static const ChannelRow rows[] = {
        {"speed", "m/s", "The wheels' mean tread speed since the last sample",
         .offset = offsetof(OdometryState, speed)},
        {"distance", "m", "The sum of that speed over time",
         .offset = offsetof(OdometryState, distance)},
    };
    static const ChannelRow wheel_row = {"ticks", "", "The encoder's count; it falls in reverse",
                                         .offset = 0};
    site_add_channels(site, sensor->name, rows, COUNT_OF(rows),
                      (ChannelSource){.values = &sensor->state.odometry});
    for (int32_t i = 0; i < sensor->plan.encoder_count; i++) {
        char prefix[2 * STRAND_NAME_SIZE];
        text_format(prefix, sizeof prefix, "%s.wheel%d", sensor->name, (int)i);
        site_add_channels(site, prefix, &wheel_row, 1,
                          (ChannelSource){.values = &sensor->state.odometry.ticks[i]});
    }
}

const SensorKind odometry_kind = {add_channels, accumulate, sample};
