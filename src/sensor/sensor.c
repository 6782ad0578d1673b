#include "sensor/sensor.h"

#include "base/text.h"

#include <stdlib.h>

static const double scan_rate = 10.0; /* Hz */

static const SensorKind *kind_of(const Sensor *sensor)
{
    static const SensorKind *const kinds[] = {[STRAND_SENSOR_IMU] = &imu_kind,
                                              [STRAND_SENSOR_ODOMETRY] = &odometry_kind,
                                              [STRAND_SENSOR_RANGE] = &scan_kind,
                                              [STRAND_SENSOR_HEIGHT_SCAN] = &scan_kind};
    return kinds[sensor->plan.def.kind];
}

double sensor_noise(Site *site, double deviation)
{
    return deviation > 0.0 ? deviation * random_normal(&site->random) : 0.0;
}

void sensor_sample(Sensor *sensor, Site *site)
{
    kind_of(sensor)->sample(sensor, site);
    sensor->state.steps = 0;
    sensor->state.samples++;
}

static void observe(void *part, Site *site)
{
    Sensor *sensor = part;
    if (kind_of(sensor)->accumulate) {
        kind_of(sensor)->accumulate(sensor, site);
    }
    if (++sensor->state.steps >= sensor->steps_per_sample) {
        sensor_sample(sensor, site);
    }
}

const PartType sensor_type = {.kind = "sensor", .observe = observe, .destroy = free};

static const ChannelRow rows[] = {
    {"samples", "", "How many samples it has taken", .offset = offsetof(SensorState, samples)}};

Status sensor_build(Site *site, const void *plan, void **part, Error *error)
{
    const strand_sensor_def *def = &((const SensorPlan *)plan)->def;
    const size_t count =
        def->kind >= STRAND_SENSOR_RANGE ? (size_t)def->columns * (size_t)def->rows : 0;
    if (count > MOST_SCAN_VALUES) {
        return BAD_INPUT(
            error, "sensor.columns: with `rows` they make %zu values, but may make at most %d",
            count, MOST_SCAN_VALUES);
    }
    Sensor *sensor = calloc(1, sizeof *sensor + count * sizeof(double));
    if (!sensor) {
        return NO_MEMORY(error);
    }
    sensor->plan = *(const SensorPlan *)plan;
    text_format(sensor->name, sizeof sensor->name, "%s", def->name);
    text_format(sensor->carrier, sizeof sensor->carrier, "%s", def->body);
    sensor->plan.def.name = sensor->name;
    sensor->plan.def.body = sensor->carrier;
    sensor->mount =
        pose_of(def->position, quat_from_angles(vec_scale(def->rotation_deg, radians(1))));
    sensor->scan_count = count;
    const double usual = count > 0 ? scan_rate : 1.0 / site->step;
    sensor->steps_per_sample = (int64_t)clamp(
        round(1.0 / ((def->rate > 0.0 ? def->rate : usual) * site->step)), 1.0, 1e15);

    site_keep(site, sensor->name, "sensor", &sensor->state, sizeof sensor->state);
    site_add_channels(site, sensor->name, rows, COUNT_OF(rows),
                      (ChannelSource){.values = &sensor->state});
    kind_of(sensor)->add_channels(sensor, site);
    sensor_sample(sensor, site);
    *part = sensor;
    return STRAND_OK;
}
