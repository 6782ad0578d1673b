/* Rayleigh and Mie scattering and ozone's absorption in a round atmosphere. Light that is scattered
 * more than once is an even glow. Lengths are in kilometres. */
#include "render/atmosphere.h"

enum { STEPS = 14 };

static const double EARTH = 6360.0;
static const double TOP = 70.0;
static const double AIR_HEIGHT = 8.0;
static const double HAZE_HEIGHT = 1.2;
static const double OZONE_HEIGHT = 25.0;
static const double HAZE = 0.012;                 /* 1/km at the ground */
static const double HAZE_BIAS = 0.76;             /* the mean cosine of its scattering */
static const Vec3 AIR = {0.0058, 0.0135, 0.0331}; /* 1/km at the ground */
static const Vec3 OZONE = {0.020, 0.034, 0.0016}; /* the optical depth of its whole layer */
static const Vec3 SUN = {1.14, 1.18, 1.27};       /* so that it is nearly white at noon */

/* Exposure is fixed, while the day's light spans a factor of a million. So the low sun and the
 * twilight are drawn brighter than they are, as an eye that adapts sees them. */
static const double SKY_GAIN = 1.9;
static const double DUSK_GAIN = 1.5;
static const double TWILIGHT_GAIN = 5.0;

static Vec3 dimmed(Vec3 depth)
{
    return vec3(exp(-depth.x), exp(-depth.y), exp(-depth.z));
}

/* The length of ground-level gas that equals a ray's way out: Chapman's function, approximated. */
static double column(double height, double rise, double scale_height)
{
    const double grazing = sqrt(0.5 * PI * (EARTH + height) / scale_height);
    const double upward =
        exp(-height / scale_height) * grazing / ((grazing - 1.0) * fabs(rise) + 1.0);
    if (rise >= 0.0) {
        return scale_height * upward;
    }
    const double lowest = (EARTH + height) * sqrt(1.0 - square(rise)) - EARTH;
    return scale_height * (2.0 * grazing * exp(-greater(lowest, -20.0) / scale_height) - upward);
}

static Vec3 sunlight(double height, double rise)
{
    const double haze = HAZE * column(height, rise, HAZE_HEIGHT);
    const double ozone = 1.0 / sqrt(square(greater(rise, 0.0)) + 2.0 * OZONE_HEIGHT / EARTH);
    const Vec3 air = vec_scale(AIR, column(height, rise, AIR_HEIGHT));
    return vec_mul(SUN, dimmed(vec_add_scaled(vec_add(air, vec3(haze, haze, haze)), OZONE, ozone)));
}

static double adaptation(double sun_rise)
{
    return 1.0 + DUSK_GAIN * smoothstep(0.55, 0.0, sun_rise) +
           TWILIGHT_GAIN * smoothstep(0.02, -0.08, sun_rise);
}

Vec3 atmosphere_sunlight(double height, double sun_rise)
{
    return vec_scale(sunlight(height * 1e-3, sun_rise), adaptation(sun_rise));
}

/* Dust high above the haze stays lit after sunset, and glows low in the west. */
static Vec3 afterglow(Vec3 direction, Vec3 sun)
{
    const double westward =
        0.5 + 0.5 * vec_dot(vec_unit(vec_flat(direction)), vec_unit(vec_flat(sun)));
    const double strength = smoothstep(0.1, 0.0, sun.z) * square(smoothstep(-0.24, 0.0, sun.z)) *
                            (0.06 + pow(westward, 5.0));
    return vec3(0.55 * strength * exp(-9.0 * direction.z),
                0.17 * strength * exp(-6.0 * direction.z), 0);
}

Vec3 atmosphere_sky(Vec3 direction, Vec3 sun)
{
    /* Phase functions times π, which the unit of light takes out of white. */
    const double cosine = vec_dot(direction, sun);
    const double air_phase = 3.0 / 16.0 * (1.0 + square(cosine));
    const double haze_phase = 0.25 * (1.0 - square(HAZE_BIAS)) /
                              pow(1.0 + square(HAZE_BIAS) - 2.0 * HAZE_BIAS * cosine, 1.5);
    /* A low sun's aureole would burn out half the picture. */
    const double haze_share = lerp(0.2, 0.5, smoothstep(0.1, 0.5, sun.z));
    const double length =
        sqrt(square(EARTH * direction.z) + TOP * (2.0 * EARTH + TOP)) - EARTH * direction.z;

    Vec3 light = {0};
    Vec3 through = {1, 1, 1};
    for (int i = 0; i < STEPS; i++) {
        const double from = length * pow((double)i / STEPS, 2.5);
        const double to = length * pow((i + 1.0) / STEPS, 2.5);
        const Vec3 point = vec_add_scaled(vec3(0, 0, EARTH), direction, 0.5 * (from + to));
        const double height = vec_length(point) - EARTH;
        const double rise = vec_dot(point, sun) / (EARTH + height);
        const Vec3 air = vec_scale(AIR, exp(-height / AIR_HEIGHT));
        const Vec3 haze = vec_scale(vec3(HAZE, HAZE, HAZE), exp(-height / HAZE_HEIGHT));
        const Vec3 both = vec_add(air, haze);

        const Vec3 once =
            vec_mul(vec_add_scaled(vec_scale(air, air_phase), haze, haze_share * haze_phase),
                    sunlight(height, rise));
        const double lit =
            rise > 0.0 ? 0.2 + 0.72 * smoothstep(0.0, 0.4, rise) : 0.2 * exp(22.0 * rise);
        const Vec3 glow = vec_scale(vec_mul(both, vec3(0.035, 0.065, 0.13)), lit);
        const Vec3 passes = dimmed(vec_scale(both, to - from));
        const Vec3 share =
            vec3((1.0 - passes.x) / both.x, (1.0 - passes.y) / both.y, (1.0 - passes.z) / both.z);
        light = vec_add(light, vec_mul(vec_mul(through, share), vec_add(once, glow)));
        through = vec_mul(through, passes);
    }
    return vec_add(vec_scale(light, SKY_GAIN * adaptation(sun.z)), afterglow(direction, sun));
}
