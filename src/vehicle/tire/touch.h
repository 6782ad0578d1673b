/* Where a tyre touches hard things: geometry alone. */
#pragma once

#include "dynamics/dynamics.h"
#include "ground/ground.h"

/* The unloaded tyre, in world axes. */
typedef struct Disc {
    Vec3 center;
    Vec3 axle; /* unit, to the left */
    double radius, half_width;
} Disc;

typedef struct Touch {
    Vec3 point;  /* on the surface */
    Vec3 normal; /* out of it */
    double depth;
    double shoulder; /* 0 on the tread, and 1 on the side wall */
    double friction;
    strand_surface surface;
    BodyIndex body; /* DYNAMICS_NONE for the ground */
} Touch;

enum { TOUCH_LIMIT = 8, PATCH_LIMIT = 3 };

/* The deepest first. Starts with a count of 0. */
typedef struct Touches {
    Touch items[TOUCH_LIMIT];
    size_t count;
} Touches;

/* Where the wheel heads along a surface with that normal. */
Vec3 disc_heading(const Disc *disc, Vec3 normal);

/* The unit vector within the disc that points most against the normal; zero if it lies flat. */
Vec3 disc_down(const Disc *disc, Vec3 normal);

/* Adds the plane through the touch's point, if the tyre reaches into it. Sets depth and shoulder,
 * and moves the point to the patch's middle. */
void touches_add(Touches *touches, const Disc *disc, Touch touch);

/* Adds the hard ground along the wheel's track. */
void touches_add_floor(Touches *touches, const Disc *disc, const Ground *ground);

/* Leaves at most PATCH_LIMIT, each with only the depth by which it stands out of the deeper ones.
 * Two boxes that meet flush then carry the wheel as one does. */
void touches_merge(Touches *touches);
