/* Directions in the horizontal plane. A heading is in radians, counter-clockwise from +X. */
#pragma once

#include "base/vec.h"

static inline Vec3 heading_direction(double heading)
{
    return vec3(cos(heading), sin(heading), 0);
}

static inline Vec3 left_of(Vec3 direction)
{
    return vec3(-direction.y, direction.x, 0);
}
