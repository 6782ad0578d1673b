#include "vehicle/tire/touch.h"

#include "ground/soil_contact.h"

/* Up to this sine of its camber the tyre is a thin disc, as in Chrono. Beyond it the contact moves
 * out over the shoulder to the side wall. */
static const double TREAD_CAMBER = 0.2;

/* The track is sampled this many radii before and behind the wheel's middle. */
static const double TRACK_REACH = 0.75;
enum { TRACK_SAMPLES = 7 };

static const double LEAST_RISE = 0.05;       /* of a normal: the ground has no overhangs */
static const double LEAST_PROTRUSION = 5e-4; /* m: what stands out less is the same surface */

Vec3 disc_heading(const Disc *disc, Vec3 normal)
{
    const Vec3 heading = vec_cross(disc->axle, normal);
    if (vec_dot(heading, heading) > 1e-6) {
        return vec_unit(heading);
    }
    return quat_rotate(quat_z_along(normal), vec3(1, 0, 0));
}

Vec3 disc_down(const Disc *disc, Vec3 normal)
{
    return vec_neg(vec_unit(vec_reject(normal, disc->axle)));
}

static void insert(Touches *touches, const Touch *touch)
{
    size_t at = touches->count;
    if (at < TOUCH_LIMIT) {
        touches->count++;
    }
    for (; at > 0 && touches->items[at - 1].depth < touch->depth; at--) {
        if (at < TOUCH_LIMIT) {
            touches->items[at] = touches->items[at - 1];
        }
    }
    if (at < TOUCH_LIMIT) {
        touches->items[at] = *touch;
    }
}

void touches_add(Touches *touches, const Disc *disc, Touch touch)
{
    const double lean = vec_dot(disc->axle, touch.normal);
    const double upright = sqrt(greater(1.0 - square(lean), 0.0));
    const double height = vec_dot(vec_sub(disc->center, touch.point), touch.normal);
    touch.shoulder = clamp((fabs(lean) - TREAD_CAMBER) / (1.0 - TREAD_CAMBER), 0.0, 1.0);
    touch.depth = disc->radius * upright + disc->half_width * touch.shoulder - height;
    if (!(touch.depth > 0.0)) {
        return;
    }

    /* The tyre's deepest point, which comes in to the hub as the wheel lies down. */
    const double reach = disc->radius * lesser(upright / TREAD_CAMBER, 1.0);
    Vec3 deepest = vec_add_scaled(disc->center, disc_down(disc, touch.normal), reach);
    deepest =
        vec_add_scaled(deepest, disc->axle, -copysign(disc->half_width * touch.shoulder, lean));
    touch.point =
        vec_add_scaled(deepest, touch.normal, vec_dot(vec_sub(touch.point, deepest), touch.normal));
    insert(touches, &touch);
}

/* The ground under the wheel as a line of straight pieces. */
typedef struct Track {
    Vec3 origin; /* under the tyre's lowest point, at the height of its middle */
    Vec3 ahead, left;
    double spacing;
    GroundPoint samples[TRACK_SAMPLES];
    bool hard[TRACK_SAMPLES];
} Track;

static double track_place(const Track *track, double index)
{
    return (index - 0.5 * (TRACK_SAMPLES - 1)) * track->spacing;
}

static void sample_track(Track *track, const Ground *ground, int index)
{
    const Vec3 at = vec_add_scaled(track->origin, track->ahead, track_place(track, index));
    track->hard[index] = ground_floor(ground, at.x, at.y, &track->samples[index]);
}

static double side_slope(const Track *track, int index)
{
    const Vec3 normal = track->samples[index].normal;
    return -vec_dot(normal, track->left) / greater(normal.z, LEAST_RISE);
}

/* Within a piece the surface has that piece's slope. On a corner it faces the wheel's middle. */
static void touch_track(Touches *touches, const Disc *disc, const Track *track, int piece,
                        double share)
{
    const GroundPoint *from = &track->samples[piece];
    const GroundPoint *to = from + 1;
    const double along = track_place(track, piece + share);
    const double height = lerp(from->height, to->height, share);
    const double clearance = track->origin.z - height;
    if (clearance > disc->radius + disc->half_width) {
        return;
    }
    const bool corner = (share == 0.0 || share == 1.0) && clearance > LEAST_RISE * disc->radius;
    const double slope = corner ? along / clearance : (to->height - from->height) / track->spacing;
    const double side = lerp(side_slope(track, piece), side_slope(track, piece + 1), share);
    const Vec3 rise = vec_add_scaled(vec_scale(track->ahead, slope), track->left, side);
    Touch touch = {.point = vec_add_scaled(track->origin, track->ahead, along),
                   .normal = vec_unit(vec_sub(vec3(0, 0, 1), rise)),
                   .friction = lerp(from->friction, to->friction, share),
                   .surface = share < 0.5 ? from->surface : to->surface,
                   .body = DYNAMICS_NONE};
    touch.point.z = height;
    touches_add(touches, disc, touch);
}

/* Where on a piece the wheel's middle is nearest, from 0 at its start to 1 at its end. */
static double nearest_share(const Track *track, int piece)
{
    const double from = track->samples[piece].height;
    const double rise = track->samples[piece + 1].height - from;
    const double towards =
        -track_place(track, piece) * track->spacing + (track->origin.z - from) * rise;
    return clamp(towards / (square(track->spacing) + square(rise)), 0.0, 1.0);
}

void touches_add_floor(Touches *touches, const Disc *disc, const Ground *ground)
{
    const Vec3 up = vec3(0, 0, 1);
    Track track;
    track.origin = vec_add_scaled(disc->center, vec_flat(disc_down(disc, up)), disc->radius);
    track.ahead = disc_heading(disc, up);
    track.left = vec_cross(up, track.ahead);
    track.spacing = 2.0 * TRACK_REACH * disc->radius / (TRACK_SAMPLES - 1);

    /* Every third sample tells whether there is only soil. */
    bool any = false;
    for (int i = 0; i < TRACK_SAMPLES; i += 3) {
        sample_track(&track, ground, i);
        any |= track.hard[i];
    }
    if (!any) {
        return;
    }
    for (int i = 0; i < TRACK_SAMPLES; i++) {
        if (i % 3 != 0) {
            sample_track(&track, ground, i);
        }
    }

    /* The wheel touches wherever the track stops coming nearer. */
    bool nearing = true;
    for (int piece = 0; piece + 1 < TRACK_SAMPLES; piece++) {
        if (!track.hard[piece] || !track.hard[piece + 1]) {
            nearing = true;
            continue;
        }
        const double share = nearest_share(&track, piece);
        const bool last = piece + 2 == TRACK_SAMPLES || !track.hard[piece + 2];
        if (share == 0.0 ? nearing : share < 1.0 || last) {
            touch_track(touches, disc, &track, piece, share);
        }
        nearing = share == 1.0;
    }
}

void touches_merge(Touches *touches)
{
    size_t kept = touches->count > 0 ? 1 : 0;
    for (size_t i = 1; i < touches->count && kept < PATCH_LIMIT; i++) {
        Touch touch = touches->items[i];
        for (size_t k = 0; k < kept; k++) {
            const Touch *deeper = &touches->items[k];
            const double protrusion = vec_dot(vec_sub(touch.point, deeper->point), deeper->normal);
            touch.depth = lesser(touch.depth, protrusion - LEAST_PROTRUSION);
        }
        if (touch.depth > 0.0) {
            touches->items[kept++] = touch;
        }
    }
    touches->count = kept;
}
