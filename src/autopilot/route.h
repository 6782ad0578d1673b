/* The stretch of a route that lies just ahead, and places measured along it. All is flat: z = 0. */
#pragma once

#include "base/heading.h"

enum { ROUTE_POINTS = 12 };

typedef struct Route {
    Vec3 points[ROUTE_POINTS];
    double along[ROUTE_POINTS]; /* m from the first point */
    int count;
} Route;

/* A point that repeats the last one, or that has no room, is dropped. */
void route_extend(Route *route, Vec3 point);

typedef struct Station {
    double along;
    double left;
    Vec3 direction;
} Station;

/* Against the endless line through a leg. */
Station leg_station(Vec3 from, Vec3 to, Vec3 point);

/* These two need two points. The first and the last leg go on without end. */
Station route_station(const Route *route, Vec3 point);
Vec3 route_point(const Route *route, double along, double left);
