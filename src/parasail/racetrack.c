#include "parasail/racetrack.h"

/* In the track's own frame the first straight runs along +X at y = -radius and the turns go left.
 * The second half of a lap is the first turned by 180°, and a clockwise track is the mirror image.
 */

static double half_lap(const strand_racetrack_def *track)
{
    return track->straight + PI * track->radius;
}

double racetrack_length(const strand_racetrack_def *track)
{
    return 2.0 * half_lap(track);
}

/* The S-curves are sin(kx) under the envelope sin(πx / straight), so that they meet the turns
 * without a kink. */
static TrackPoint on_straight(const strand_racetrack_def *track, double along)
{
    const double waves = round(track->straight / track->weave_length);
    const double slow = PI / track->straight;
    const double fast = 2.0 * waves * slow;
    const double sines = track->weave * sin(fast * along) * sin(slow * along);
    const double cosines = track->weave * cos(fast * along) * cos(slow * along);
    const double slope = track->weave * (fast * cos(fast * along) * sin(slow * along) +
                                         slow * sin(fast * along) * cos(slow * along));
    return (TrackPoint){
        .position = vec3(along - 0.5 * track->straight, sines - track->radius, 0),
        .heading = atan(slope),
        .curvature = 2.0 * fast * slow * cosines - (square(fast) + square(slow)) * sines,
        .straight_left = track->straight - along,
    };
}

static TrackPoint in_turn(const strand_racetrack_def *track, double along)
{
    const double angle = along / track->radius;
    return (TrackPoint){
        .position = vec3(0.5 * track->straight + track->radius * sin(angle),
                         -track->radius * cos(angle), 0),
        .heading = angle,
        .curvature = 1.0 / track->radius,
        .axis = angle,
    };
}

TrackPoint racetrack_at(const strand_racetrack_def *track, double along)
{
    const double halves = floor(along / half_lap(track));
    const double rest = greater(along - halves * half_lap(track), 0.0);
    TrackPoint point =
        rest < track->straight ? on_straight(track, rest) : in_turn(track, rest - track->straight);
    const double side = track->clockwise ? -1.0 : 1.0;
    const double turn = radians(track->heading_deg) + PI * halves;
    const double x = point.position.x;
    const double y = side * point.position.y;
    point.position = vec3(track->center.x + x * cos(turn) - y * sin(turn),
                          track->center.y + x * sin(turn) + y * cos(turn), 0);
    point.heading = turn + side * point.heading;
    point.axis = turn + side * point.axis;
    point.curvature *= side;
    return point;
}

double racetrack_nearest(const strand_racetrack_def *track, Vec3 point)
{
    const double turn = radians(track->heading_deg);
    const Vec3 offset = vec_sub(point, track->center);
    const double x = offset.x * cos(turn) + offset.y * sin(turn);
    const double y = (offset.y * cos(turn) - offset.x * sin(turn)) * (track->clockwise ? -1 : 1);
    const double end = 0.5 * track->straight;
    if (x >= end) {
        return track->straight + track->radius * atan2(x - end, -y);
    }
    if (x <= -end) {
        return half_lap(track) + track->straight + track->radius * atan2(-x - end, y);
    }
    return y < 0.0 ? x + end : half_lap(track) + end - x;
}

double racetrack_reach(const strand_racetrack_def *track, double heading)
{
    const double angle = heading - radians(track->heading_deg);
    const double along = fabs(cos(angle));
    const double across = fabs(sin(angle));
    const double end = 0.5 * track->straight;
    if (track->radius * along < end * across) {
        return track->radius / across;
    }
    return end * along + sqrt(greater(square(track->radius) - square(end * across), 0.0));
}
