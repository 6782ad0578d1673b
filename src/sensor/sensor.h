/* A sensor as a part. Each kind has a file that adds its channels and takes its samples. */
#pragma once

#include "part/site.h"

#include <strand/sensor.h>

enum { MOST_ENCODERS = 16, MOST_SCAN_VALUES = 1 << 18 };

typedef struct Encoder {
    int32_t spin; /* the wheel's channel */
    double radius;
} Encoder;

typedef struct SensorPlan {
    strand_sensor_def def;
    BodyIndex body;
    Encoder encoders[MOST_ENCODERS];
    int32_t encoder_count;
} SensorPlan;

typedef struct ImuState {
    Vec3 force, rate;         /* the last sample */
    Vec3 force_sum, rate_sum; /* over the steps since then */
    Vec3 force_bias, rate_bias;
} ImuState;

typedef struct OdometryState {
    double speed, distance;
    double ticks[MOST_ENCODERS];
    double angles[MOST_ENCODERS];
} OdometryState;

typedef struct SensorState {
    int64_t steps; /* since the last sample */
    double samples;
    double least; /* of the last scan */
    ImuState imu;
    OdometryState odometry;
} SensorState;

typedef struct Sensor {
    SensorPlan plan;
    char name[STRAND_NAME_SIZE], carrier[STRAND_NAME_SIZE];
    Pose mount;
    int64_t steps_per_sample;
    SensorState state;
    size_t scan_count;
    double scan[];
} Sensor;

typedef struct SensorKind {
    void (*add_channels)(Sensor *sensor, Site *site);
    void (*accumulate)(Sensor *sensor, const Site *site); /* after each step, or NULL */
    void (*sample)(Sensor *sensor, Site *site); /* over `state.steps` steps, which may be 0 */
} SensorKind;

extern const SensorKind imu_kind, odometry_kind, scan_kind;
extern const PartType sensor_type;

/* A PartBuilder, for a SensorPlan. */
Status sensor_build(Site *site, const void *plan, void **part, Error *error);
void sensor_sample(Sensor *sensor, Site *site);

/* Draws no random number for a deviation of 0. */
double sensor_noise(Site *site, double deviation);
