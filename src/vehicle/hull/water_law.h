/* What water does to a hull and to a wheel. Each force has a cap. */
#pragma once

#include "base/vec.h"

#include <strand/weather.h>

enum { FLOAT_COUNT = 4 };

/* The hull as four upright floats, one in each quarter of its box. */
typedef struct Floats {
    Vec3 size;                 /* of the box */
    Vec3 centers[FLOAT_COUNT]; /* at half its height, in the chassis frame */
    double lift_height;        /* at which buoyancy acts, in that frame */
    double drag_height;
    double sealed_volume;  /* m³: displaced when dry inside and wholly under water */
    double flooded_volume; /* m³: the vehicle's own material */
    double mass;           /* kg: of the whole vehicle */
} Floats;

/* `center` is that of gravity, without a payload. */
Floats floats_make(Vec3 min, Vec3 max, Vec3 center, double mass, double sealed_share);

/* m from the floor to the water line; the whole height if the hull cannot carry the mass. */
double floats_draught(const Floats *floats, double density);

/* The water round a point. */
typedef struct Water {
    double height;
    Vec3 velocity;
    double density;
    double gravity; /* m/s² */
    double step;    /* s: no drag may reverse a motion within one */
} Water;

/* From 0 to 1, for a float with its centre at that height and the chassis' axes. */
double float_immersion(const Floats *floats, Mat3 axes, double center_height, double surface);

/* N, upward. */
double float_buoyancy(const Floats *floats, const Water *water, double immersion, double flooded);

/* On a float that moves at `velocity`. */
Vec3 float_drag(const Floats *floats, const Water *water, Mat3 axes, Vec3 velocity,
                double immersion);

typedef struct Paddle {
    double radius, width;
    double mass;         /* kg: of the wheel */
    double spin_inertia; /* kg m² */
    double thrust_share;
    double cap; /* N */
} Paddle;

typedef struct PaddleLoad {
    Vec3 drag;
    Vec3 thrust;
    double torque; /* about the axle */
} PaddleLoad;

/* On a wheel that dips `depth` into the water. `axle` is a unit vector to the left. */
PaddleLoad paddle_load(const Paddle *paddle, const Water *water, double depth, Vec3 axle,
                       Vec3 velocity, double spin);
