/* Rays against shapes about the origin. Directions are unit vectors. */
#pragma once

#include "base/vec.h"

#include <strand/sensor.h>

/* The nearest meeting so far. */
typedef struct Meeting {
    double distance;
    Vec3 normal;
} Meeting;

/* Each returns true if it has put a nearer meeting into `nearest`. A ray from inside meets the
 * wall. */
bool ray_box(Vec3 origin, Vec3 direction, Vec3 half, Meeting *nearest);
bool ray_sphere(Vec3 origin, Vec3 direction, double radius, Meeting *nearest);
bool ray_cylinder(Vec3 origin, Vec3 direction, double radius, double half_length, Meeting *nearest);
bool ray_triangle(Vec3 origin, Vec3 direction, const Vec3 corners[3], Meeting *nearest);

/* Whether the ray comes into an axis-aligned box within `range`. */
bool ray_reaches(Vec3 origin, Vec3 direction, double range, Vec3 low, Vec3 high);
