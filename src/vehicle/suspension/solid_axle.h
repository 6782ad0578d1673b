/* What the templates of solid axles share. Each takes the left mount. */
#pragma once

#include "vehicle/suspension/mount.h"

/* The "Axle Tube", with a spring and a damper on each side. */
LinkIndex axle_tube(const Mount *left);

/* Lets the tube only rise and roll, as a pair of leaf springs does. */
void axle_guide(const Mount *left, LinkIndex tube);

/* Holds the tube by a "Triangular Link" and a "Longitudinal Link" on each side. */
void axle_three_links(const Mount *left, LinkIndex tube);

/* Both spindles, in the tube itself. */
void axle_spindles(const Mount *left, LinkIndex tube);

/* One side's "Knuckle" on its kingpin, with the spindle in it. */
LinkIndex axle_knuckle(const Mount *mount, LinkIndex tube);

/* Draws a knuckle's steering arm. */
void axle_draw_knuckle_arm(const Mount *mount, LinkIndex knuckle, Vec3 end);
