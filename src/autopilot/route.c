#include "autopilot/route.h"

void route_extend(Route *route, Vec3 point)
{
    const double shortest_leg = 1e-3; /* m */
    const int last = route->count - 1;
    const double length = last >= 0 ? vec_distance(route->points[last], point) : 0.0;
    if (last < 0 || (length > shortest_leg && route->count < ROUTE_POINTS)) {
        route->points[route->count] = point;
        route->along[route->count++] = last >= 0 ? route->along[last] + length : 0.0;
    }
}

Station leg_station(Vec3 from, Vec3 to, Vec3 point)
{
    const Vec3 direction = vec_unit(vec_sub(to, from));
    const Vec3 off = vec_sub(point, from);
    return (Station){vec_dot(off, direction), vec_dot(off, left_of(direction)), direction};
}

Station route_station(const Route *route, Vec3 point)
{
    Station best = {.left = INFINITY};
    for (int i = 0; i + 1 < route->count; i++) {
        const Station on = leg_station(route->points[i], route->points[i + 1], point);
        const double length = route->along[i + 1] - route->along[i];
        const double within =
            clamp(on.along, i == 0 ? -INFINITY : 0.0, i + 2 == route->count ? INFINITY : length);
        const double away = sqrt(square(on.along - within) + square(on.left));
        if (away < fabs(best.left)) {
            best = (Station){route->along[i] + within, copysign(away, on.left), on.direction};
        }
    }
    return best;
}

Vec3 route_point(const Route *route, double along, double left)
{
    int leg = 0;
    while (leg + 2 < route->count && route->along[leg + 1] < along) {
        leg++;
    }
    const Vec3 direction = vec_unit(vec_sub(route->points[leg + 1], route->points[leg]));
    return vec_add_scaled(vec_add_scaled(route->points[leg], direction, along - route->along[leg]),
                          left_of(direction), left);
}
