/* Sensors that cast a grid of rays at one instant: a range scanner and a height scan. */
#include "base/text.h"
#include "sensor/rays.h"
#include "sensor/sensor.h"

enum { BATCH = 64, MOST_VALUE_CHANNELS = 512 };

/* From -1/2 to 1/2 over a row of `count`, both ends included. */
static double across(size_t index, int32_t count)
{
    return count > 1 ? (double)index / (count - 1) - 0.5 : 0.0;
}

static strand_ray beam(const strand_sensor_def *def, Pose pose, size_t column, size_t row)
{
    /* All the way round, the last beam would repeat the first. */
    const double bearing =
        radians(def->fov_deg) * across(column, def->columns + (def->fov_deg >= 360.0));
    const double elevation = radians(def->vertical_fov_deg) * across(row, def->rows);
    const Vec3 direction =
        vec3(cos(elevation) * cos(bearing), cos(elevation) * sin(bearing), sin(elevation));
    return (strand_ray){pose.position, quat_rotate(pose.rotation, direction), def->range};
}

static strand_ray plumb_line(const strand_sensor_def *def, Pose pose, size_t column, size_t row)
{
    const Vec3 local = vec3(across(column, def->columns) * (def->columns - 1) * def->spacing,
                            across(row, def->rows) * (def->rows - 1) * def->spacing, def->range);
    return (strand_ray){pose_apply(pose, local), vec3(0, 0, -1), 2.0 * def->range};
}

static void sample(Sensor *sensor, Site *site)
{
    const strand_sensor_def *def = &sensor->plan.def;
    const bool heights = def->kind == STRAND_SENSOR_HEIGHT_SCAN;
    const unsigned targets =
        STRAND_TARGET_GROUND + STRAND_TARGET_OBSTACLES + (def->sees_sea ? STRAND_TARGET_SEA : 0);
    Pose pose = pose_mul(dynamics_body(site->dynamics, sensor->plan.body)->pose, sensor->mount);
    if (heights) {
        pose.rotation = quat_about(vec3(0, 0, 1), mat_yaw(quat_to_mat(pose.rotation)));
    }
    sensor->state.least = INFINITY;
    for (size_t first = 0; first < sensor->scan_count; first += BATCH) {
        strand_ray rays[BATCH];
        strand_hit hits[BATCH];
        size_t count = 0;
        for (size_t at = first; count < BATCH && at < sensor->scan_count; at++) {
            rays[count++] = (heights ? plumb_line : beam)(def, pose, at % (size_t)def->columns,
                                                          at / (size_t)def->columns);
        }
        rays_cast(site, rays, count, targets, hits);
        for (size_t i = 0; i < count; i++) {
            const double error =
                hits[i].target == STRAND_TARGET_NONE ? 0.0 : sensor_noise(site, def->noise);
            const double distance = clamp(hits[i].distance + error, 0.0, rays[i].range);
            sensor->scan[first + i] = heights ? def->range - distance : distance;
            sensor->state.least = lesser(sensor->state.least, sensor->scan[first + i]);
        }
    }
}

static void add_channels(Sensor *sensor, Site *site)
{
    static const ChannelRow least = {"least", "m", "The smallest value of the last scan",
                                     .offset = offsetof(SensorState, least)};
    static const ChannelRow range = {
        "range", "m", "The distance along this beam, or the sensor's range", .offset = 0};
    static const ChannelRow height = {
        "height", "m", "Of the surface at this point, above the sensor", .offset = 0};
    site_keep(site, sensor->name, "scan", sensor->scan, sensor->scan_count * sizeof *sensor->scan);
    site_add_channels(site, sensor->name, &least, 1, (ChannelSource){.values = &sensor->state});
    for (size_t i = 0; sensor->scan_count <= MOST_VALUE_CHANNELS && i < sensor->scan_count; i++) {
        char prefix[2 * STRAND_NAME_SIZE];
        text_format(prefix, sizeof prefix, "%s.ray%zu", sensor->name, i);
        site_add_channels(site, prefix,
                          sensor->plan.def.kind == STRAND_SENSOR_RANGE ? &range : &height, 1,
                          (ChannelSource){.values = &sensor->scan[i]});
    }
}

const SensorKind scan_kind = {.add_channels = add_channels, .sample = sample};
