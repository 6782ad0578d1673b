/* Ray casts, and sensors with seeded noise. docs/sensors.md lists their channels.
 *
 * Exact values need no sensor: every body and wheel has them as channels.
 */
#ifndef STRAND_SENSOR_H
#define STRAND_SENSOR_H

#include <strand/types.h>

STRAND_BEGIN

typedef enum strand_target {
    STRAND_TARGET_NONE = 0,
    STRAND_TARGET_GROUND = 1, /* with its ruts */
    STRAND_TARGET_OBSTACLES = 2,
    STRAND_TARGET_SEA = 4,
    STRAND_TARGET_ALL = 7
} strand_target;

typedef struct strand_ray {
    strand_vec3 origin;
    strand_vec3 direction; /* of any length but 0 */
    double range;          /* m */
} strand_ray;

typedef struct strand_hit {
    double distance;    /* m; the ray's range if it met nothing */
    strand_vec3 normal; /* facing the ray's origin */
    strand_id obstacle; /* all zeros unless it met one */
    int32_t target;     /* strand_target */
    int32_t surface;    /* strand_surface, of ground or obstacle */
} strand_hit;

/* Finds where each ray first meets one of `targets`, a sum of strand_target. Rays pass through
 * vehicles and craft. */
STRAND_API strand_status strand_cast_rays(const strand_world *world, const strand_ray *rays,
                                          int32_t count, int32_t targets, strand_hit *hits,
                                          strand_error *error);

typedef enum strand_sensor_kind {
    STRAND_SENSOR_IMU = 0,
    STRAND_SENSOR_ODOMETRY, /* on a vehicle */
    STRAND_SENSOR_RANGE, /* A fan of beams about its X: columns from right to left, rows upward. */
    STRAND_SENSOR_HEIGHT_SCAN /* A level grid that turns with its heading: columns forward, rows to
                                 the left. */
} strand_sensor_kind;

typedef struct strand_sensor_def {
    uint32_t size;
    int32_t kind; /* strand_sensor_kind */
    const char *name;
    const char *body;         /* that carries it, or NULL for the first vehicle */
    strand_vec3 position;     /* in that body's frame */
    strand_vec3 rotation_deg; /* roll, pitch and yaw against that body */
    double rate;              /* Hz; 0 is every step for IMU and odometry, and 10 for a scan */
    double noise;             /* Standard deviation of a sample: m/s², m/s or m. */

    double gyro_noise; /* rad/s: standard deviation of a sample */
    double bias_walk;  /* m/s² per √s */
    double gyro_bias_walk;

    int32_t ticks;       /* of an encoder in one turn */
    double radius_error; /* the share by which the odometry's wheel radius is wrong */

    int32_t columns, rows;
    double fov_deg, vertical_fov_deg;
    double range;   /* m: of a beam, and up and down for a height scan */
    double spacing; /* m: of a height scan's grid */
    bool sees_sea;
} strand_sensor_def;

STRAND_API const strand_schema *strand_sensor_schema(void);

/* `sensor` may be NULL. Its kind in strand_world_list is "sensor". */
STRAND_API strand_status strand_sensor_add(strand_world *world, const strand_sensor_def *def,
                                           strand_id *sensor, strand_error *error);

/* The settings in force, or NULL for a stale id. */
STRAND_API const strand_sensor_def *strand_sensor_settings(const strand_world *world,
                                                           strand_id sensor);

/* The last scan, `rows` × `columns` values row by row: distances, or heights above the sensor.
 * Returns their number, which is 0 for a stale id or a sensor that doesn't scan. */
STRAND_API int32_t strand_sensor_scan(const strand_world *world, strand_id sensor,
                                      const double **values);

/* Takes a sample now, as after placing a vehicle. */
STRAND_API strand_status strand_sensor_refresh(strand_world *world, strand_id sensor,
                                               strand_error *error);

STRAND_END
#endif
