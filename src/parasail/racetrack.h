/* The racetrack's geometry. */
#pragma once

#include "base/vec.h"

#include <strand/parasail.h>

typedef struct TrackPoint {
    Vec3 position;
    double heading;
    double curvature;     /* 1/m, positive to the left */
    double straight_left; /* m, or 0 in a turn */
    double axis;          /* The heading without the S-curves. */
} TrackPoint;

double racetrack_length(const strand_racetrack_def *track);

/* `along` may be any number of laps. */
TrackPoint racetrack_at(const strand_racetrack_def *track, double along);

/* m along the lap, of the place nearest to the point. */
double racetrack_nearest(const strand_racetrack_def *track, Vec3 point);

/* m from the middle to the track in that direction. */
double racetrack_reach(const strand_racetrack_def *track, double heading);
