/* Linear deep-water waves: a swell and shorter waves that run across it. */
#include "base/units.h"
#include "weather/weather.h"

/* The lengths share no period, so the pattern doesn't repeat. The heights add up to 1. */
static const struct {
    double height, length; /* shares of the swell and of its wavelength */
    double veer_deg, phase;
} spectrum[WAVE_COUNT] = {{0.50, 1.000, 0, 0.0},
                          {0.24, 0.618, 24, 1.7},
                          {0.14, 0.407, -31, 4.1},
                          {0.08, 0.269, 52, 2.6},
                          {0.04, 0.173, -63, 5.3}};

Sea sea_make(const strand_sea_def *def)
{
    Sea sea = {.present = true, .def = *def};
    for (int i = 0; i < WAVE_COUNT; i++) {
        const double number = 2.0 * PI / (def->wavelength * spectrum[i].length);
        const double from = radians(def->from_deg + spectrum[i].veer_deg);
        sea.waves[i] = (strand_wave){.amplitude = 0.5 * def->swell * spectrum[i].height,
                                     .kx = -number * cos(from),
                                     .ky = -number * sin(from),
                                     .frequency = sqrt(EARTH_GRAVITY * number),
                                     .phase = spectrum[i].phase};
    }
    return sea;
}

static double phase_of(const strand_wave *wave, double x, double y, double time)
{
    return wave->kx * x + wave->ky * y - wave->frequency * time + wave->phase;
}

double sea_height(const Sea *sea, double x, double y, double time)
{
    double height = sea->def.level;
    for (int i = 0; i < WAVE_COUNT && sea->def.swell > 0.0; i++) {
        height += sea->waves[i].amplitude * sin(phase_of(&sea->waves[i], x, y, time));
    }
    return height;
}

strand_sea_point sea_sample(const Sea *sea, double x, double y, double time)
{
    strand_sea_point point = {.height = sea->def.level, .normal = {0, 0, 1}};
    for (int i = 0; i < WAVE_COUNT && sea->def.swell > 0.0; i++) {
        const strand_wave *wave = &sea->waves[i];
        const double phase = phase_of(wave, x, y, time);
        const double rise = wave->amplitude * sin(phase);
        const double slope = wave->amplitude * cos(phase);
        /* The water circles: forward under a crest at amplitude × frequency, where ω/k = g/ω. */
        const double forward = rise * EARTH_GRAVITY / wave->frequency;
        point.height += rise;
        point.normal = vec_sub(point.normal, vec3(slope * wave->kx, slope * wave->ky, 0));
        point.velocity = vec_add(
            point.velocity, vec3(forward * wave->kx, forward * wave->ky, -slope * wave->frequency));
    }
    point.normal = vec_unit(point.normal);
    return point;
}

/* Steps by the gap over the fastest that it can close, so that no crest is skipped. */
bool sea_cast(const Sea *sea, Vec3 origin, Vec3 direction, double range, double time,
              double *distance)
{
    const double touching = 1e-7;   /* m */
    const double least_step = 1e-4; /* m: gets a grazing ray past a crest */
    if (!sea->present) {
        return false;
    }
    double closing = fabs(direction.z) + 1e-12;
    for (int i = 0; i < WAVE_COUNT; i++) {
        closing += sea->waves[i].amplitude *
                   fabs(sea->waves[i].kx * direction.x + sea->waves[i].ky * direction.y);
    }
    const double side = origin.z >= sea_height(sea, origin.x, origin.y, time) ? 1.0 : -1.0;
    for (double along = 0.0; along <= range;) {
        const Vec3 at = vec_add_scaled(origin, direction, along);
        const double beyond = side * (at.z - sea->def.level) - 0.5 * sea->def.swell;
        if (beyond > touching) {
            if (side * direction.z >= 0.0) {
                return false;
            }
            along += greater(beyond / fabs(direction.z), least_step);
            continue;
        }
        const double gap = side * (at.z - sea_height(sea, at.x, at.y, time));
        if (gap < touching) {
            *distance = along;
            return true;
        }
        along += greater(gap / closing, least_step);
    }
    return false;
}
