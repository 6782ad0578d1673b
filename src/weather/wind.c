/* A power-law profile, with gusts as random Fourier modes that the mean wind carries along. */
#include "base/heading.h"
#include "base/random.h"
#include "weather/weather.h"

static const double eddy_span = 30.0;    /* the largest eddy over the smallest */
static const double lowest_height = 0.1; /* m: below this the profile is held */

static Vec3 random_direction(Random *random)
{
    const double x = random_normal(random);
    const double y = random_normal(random);
    return vec_unit(vec3(x, y, random_normal(random)));
}

/* Kolmogorov: modes evenly spaced in log k hold energy in proportion to k^(-2/3). They are scaled
 * so that the variance, averaged over the three components, is 1. */
void wind_seed(Wind *wind, uint64_t seed)
{
    Random random = {seed};
    double variance = 0.0;
    for (int i = 0; i < EDDY_COUNT; i++) {
        const double finer = pow(eddy_span, (double)i / (EDDY_COUNT - 1));
        const Vec3 along = random_direction(&random);
        const Vec3 across = vec_unit(vec_cross(along, random_direction(&random)));
        Eddy *eddy = &wind->state.eddies[i];
        eddy->wave_vector = vec_scale(along, 2.0 * PI * finer / wind->def.gust_length);
        eddy->velocity = vec_scale(across, 1.0 / cbrt(finer));
        eddy->phase = random_between(&random, 0.0, 2.0 * PI);
        variance += vec_dot(eddy->velocity, eddy->velocity) / 6.0;
    }
    for (int i = 0; i < EDDY_COUNT; i++) {
        Eddy *eddy = &wind->state.eddies[i];
        eddy->velocity = vec_scale(eddy->velocity, 1.0 / sqrt(variance));
    }
}

Vec3 wind_mean(const Wind *wind)
{
    if (wind->state.speed == 0.0) {
        return vec3(0, 0, 0);
    }
    const double from = radians(wind->state.from_deg);
    return vec_scale(heading_direction(from), -wind->state.speed);
}

void wind_advance(Wind *wind, double step)
{
    if (wind->def.gusts > 0.0) {
        wind->state.drift = vec_add_scaled(wind->state.drift, wind_mean(wind), step);
    }
}

Vec3 wind_at(const Wind *wind, Vec3 point)
{
    Vec3 velocity = wind_mean(wind);
    if (wind->def.shear > 0.0) {
        const double height = greater(point.z - wind->floor, lowest_height);
        velocity = vec_scale(velocity, pow(height / wind->def.reference_height, wind->def.shear));
    }
    const double strength = wind->def.gusts * wind->state.speed;
    for (int i = 0; i < EDDY_COUNT && strength > 0.0; i++) {
        const Eddy *eddy = &wind->state.eddies[i];
        const double phase =
            vec_dot(eddy->wave_vector, vec_sub(point, wind->state.drift)) + eddy->phase;
        velocity = vec_add_scaled(velocity, eddy->velocity, strength * sin(phase));
    }
    return velocity;
}
