/* The sky of an equinox at 28° north, two days after the full moon. */
#include "weather/weather.h"

static const double latitude_deg = 28.0;
static const double moonrise = 19.5; /* h */

static Vec3 on_equator(double hours_past_meridian)
{
    const double angle = hours_past_meridian * PI / 12.0;
    const double latitude = radians(latitude_deg);
    return vec3(-sin(angle), -sin(latitude) * cos(angle), cos(latitude) * cos(angle));
}

Vec3 daylight_sun(double hour)
{
    return on_equator(hour - 12.0);
}

Vec3 daylight_moon(double hour)
{
    return on_equator(hour - moonrise - 6.0);
}
