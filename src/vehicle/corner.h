/* A wheel and an axle as the chassis builds them, and as brakes, drivelines and tyres see them. */
#pragma once

#include "dynamics/dynamics.h"

typedef enum Side { LEFT, RIGHT } Side;

enum { AXLE_LIMIT = 8, WHEEL_LIMIT = 2 * AXLE_LIMIT };

/* One end of an axle. Corners count from the front, left before right: axle i has 2i and 2i + 1. */
typedef struct Corner {
    /* It turns about its own Y, which points left on both sides, so rolling forward is positive.
     * Its frame lies at the wheel's centre, and its mass includes the rim's and the tyre's. */
    BodyIndex spindle;
    BodyIndex carrier; /* what the spindle turns in: an upright, a knuckle or an axle tube */
    ShaftIndex shaft;  /* Coupled to the spindle about -Y, so rolling forward is negative. */
    Side side;
    int axle;
    bool steered;
    double twin_separation; /* m between the centres of twin wheels on this spindle; 0 for one */
    double spin_inertia;    /* kg m²: spindle, rim, tyre and shaft */
    double static_load;     /* N on level ground on Earth, from the design position */
    Vec3 position;          /* of the wheel's centre in the chassis frame, at the design position */
} Corner;
