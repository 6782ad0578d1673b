/* Steady flight: the balance of canopy, pilot and line in a uniform horizontal flow. */
#pragma once

#include "base/vec.h"

#include <strand/parasail.h>

/* The flight goes along +X, and the tow post is the origin. */
typedef struct Trim {
    double canopy_lean, pilot_lean; /* rad: the canopy's top, and the pilot's feet, backwards */
    Vec3 yoke_pull, post_pull;      /* N: of the canopy on the line, and of the line on the post */
    Vec3 joints[STRAND_MOST_LINKS + 1]; /* from the post to the yoke, as if it didn't stretch */
    Vec3 shifts[STRAND_MOST_LINKS + 1]; /* how far the stretch moves each of them */
    Vec3 yoke;
} Trim;

typedef struct TrimAir {
    double density, gravity;
} TrimAir;

void trim_at(const strand_parasail_def *def, TrimAir air, double airspeed, Trim *trim);

/* The airspeed at which the yoke stands `rise` above the post, or TRIM_FASTEST if none does. */
#define TRIM_FASTEST 40.0
double trim_airspeed(const strand_parasail_def *def, TrimAir air, double rise);
