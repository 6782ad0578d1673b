/* Sea, wind and daylight.
 *
 * Wind and daylight are inputs: `wind.speed`, `wind.from_deg` and `sky.time_of_day`.
 */
#ifndef STRAND_WEATHER_H
#define STRAND_WEATHER_H

#include <strand/types.h>

STRAND_BEGIN

typedef struct strand_sea_def {
    uint32_t size;
    double level;      /* m: the still surface */
    double swell;      /* m: the highest waves, from crest to trough */
    double wavelength; /* m: of the longest wave */
    double from_deg;   /* where the swell comes from, counter-clockwise from +X */
    double density;    /* kg/m³ */
} strand_sea_def;

typedef struct strand_wind_def {
    uint32_t size;
    double speed;            /* m/s at `reference_height`: the first value of `wind.speed` */
    double from_deg;         /* where it comes from, counter-clockwise from +X */
    double shear;            /* exponent of the power law over height; 0 is uniform */
    double reference_height; /* m above the sea, or above z = 0 */
    double gusts;            /* standard deviation of the gusts over the mean speed */
    double gust_length;      /* m: the largest eddies */
    double air_density;      /* kg/m³ */
} strand_wind_def;

/* The surface is level + Σ amplitude · sin(kx·x + ky·y − frequency·t + phase). */
typedef struct strand_wave {
    double amplitude, kx, ky, frequency, phase;
} strand_wave;

typedef struct strand_sea_point {
    double height;
    strand_vec3 normal;
    strand_vec3 velocity; /* of the water at the surface */
} strand_sea_point;

STRAND_API const strand_schema *strand_sea_schema(void);
STRAND_API const strand_schema *strand_wind_schema(void);

/* Both come before any vehicle or craft is added. */
STRAND_API strand_status strand_sea_set(strand_world *world, const strand_sea_def *def,
                                        strand_error *error);
STRAND_API strand_status strand_wind_set(strand_world *world, const strand_wind_def *def,
                                         strand_error *error);

/* The settings in force, or NULL in a world without a sea. */
STRAND_API const strand_sea_def *strand_sea_settings(const strand_world *world);

/* The waves that the physics uses, for a shader to draw. Returns their number. */
STRAND_API int32_t strand_sea_waves(const strand_world *world, const strand_wave **waves);

STRAND_API strand_status strand_sea_sample(const strand_world *world, double x, double y,
                                           double time, strand_sea_point *point,
                                           strand_error *error);

/* Samples `columns` × `rows` points, `spacing` apart, row by row from (x, y) towards +X and +Y.
 * `normals` takes three floats for each point, and may be NULL. */
STRAND_API strand_status strand_sea_grid(const strand_world *world, double x, double y,
                                         double spacing, int32_t columns, int32_t rows, double time,
                                         float *heights, float *normals, strand_error *error);

/* The air's velocity at a point, now. */
STRAND_API strand_status strand_wind_sample(const strand_world *world, strand_vec3 point,
                                            strand_vec3 *velocity, strand_error *error);

/* Unit vectors towards the sun and the moon at `sky.time_of_day`, with +X east and +Y north. The
 * sun rises at 6 and sets at 18; the moon rises at 19:30. */
STRAND_API strand_status strand_sky_directions(const strand_world *world, strand_vec3 *sun,
                                               strand_vec3 *moon, strand_error *error);

STRAND_END
#endif
