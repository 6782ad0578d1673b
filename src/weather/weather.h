/* Sea, wind and daylight, as functions of place and time. */
#pragma once

#include "base/vec.h"

#include <strand/weather.h>

enum { WAVE_COUNT = 5, EDDY_COUNT = 12 };

typedef struct Sea {
    bool present;
    strand_sea_def def;
    strand_wave waves[WAVE_COUNT];
} Sea;

Sea sea_make(const strand_sea_def *def);

/* No water stands above this: test it before sampling. -INFINITY without a sea. */
static inline double sea_crest(const Sea *sea)
{
    return sea->present ? sea->def.level + 0.5 * sea->def.swell : -INFINITY;
}

double sea_height(const Sea *sea, double x, double y, double time);
strand_sea_point sea_sample(const Sea *sea, double x, double y, double time);

/* Where a ray with a unit direction first crosses the surface, from either side, within `range`. */
bool sea_cast(const Sea *sea, Vec3 origin, Vec3 direction, double range, double time,
              double *distance);

/* One Fourier mode of the gusts. */
typedef struct Eddy {
    Vec3 wave_vector;
    Vec3 velocity; /* at right angles to the wave vector, so that no air is made or lost */
    double phase;
} Eddy;

typedef struct WindState {
    double speed;
    double from_deg;
    Vec3 drift; /* m: how far the mean wind has carried the eddies */
    Eddy eddies[EDDY_COUNT];
} WindState;

typedef struct Wind {
    strand_wind_def def;
    double floor; /* m: the height at which the profile begins */
    WindState state;
} Wind;

void wind_seed(Wind *wind, uint64_t seed);
void wind_advance(Wind *wind, double step);

/* At the reference height, without gusts. */
Vec3 wind_mean(const Wind *wind);
Vec3 wind_at(const Wind *wind, Vec3 point);

/* Unit vectors, for a time of day in hours. */
Vec3 daylight_sun(double hour);
Vec3 daylight_moon(double hour);
