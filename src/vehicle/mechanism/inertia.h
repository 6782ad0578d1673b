/* Masses: reading them, turning them and adding them up. */
#pragma once

#include "vehicle/format/reader.h"

typedef struct Inertia {
    double mass;
    Vec3 center;
    Mat3 tensor; /* about the centre */
} Inertia;

/* The same tensor in the frame in which `axes` are given. */
Mat3 tensor_rotated(Mat3 tensor, Mat3 axes);

Mat3 tensor_sum(Mat3 a, Mat3 b, double b_scale);

/* Whether turning about any axis takes energy. */
bool tensor_is_positive(Mat3 tensor);

/* Both as one body. A negative mass and tensor make a hollow. */
Inertia inertia_joined(Inertia a, Inertia b);

Inertia inertia_of_box(double mass, Vec3 center, Vec3 lengths);

/* Under either of Chrono's spellings: "Moments of Inertia" with products, or "Inertia". */
Mat3 tensor_read_any(Node part);

/* m: what lies farther from its frame is in other units, or broken. */
#define FARTHEST_LOCATION 50.0

/* A place or an offset on a vehicle, in metres. */
Vec3 location_read(Node part, const char *key);
