/* What the course adds to the ground: cobbles, washboard, jump, the great dune, the gully and the
 * basin. */
#include "island/noise.h"
#include "island/relief.h"

static const double track_half_width = 3.2;     /* m */
static const double cobble_half_width = 13.0;   /* m */
static const double cobble_roughness = 0.035;   /* m */
static const double washboard_wavelength = 3.0; /* m */
static const double washboard_amplitude = 0.04; /* m */
static const double jump_angle_deg = 11.0;
static const double jump_ramp = 9.0;     /* m, the curved foot included */
static const double jump_foot = 4.0;     /* m */
static const double jump_landing = 24.0; /* m */
static const double dune_steepest_deg = 19.0;
static const double dune_leeward = 105.0; /* m along the course; to either side it is a slip face */
static const double dune_half_width = 135.0; /* m */
static const double gully_depth = 2.1;       /* m */
static const double gully_half_width = 19.0; /* m */
static const double basin_radius = 27.0;     /* m of level floor */
static const double basin_bank = 16.0;       /* m */

/* 1 within the stretch and 0 beyond `fade` outside it. */
static double within(Stretch stretch, double x, double fade)
{
    return smoothstep(stretch.from - fade, stretch.from, x) *
           smoothstep(stretch.to + fade, stretch.to, x);
}

static bool on_cobbles(uint64_t seed, double x, double y)
{
    const double middle = 0.5 * (cobble_stretch.from + cobble_stretch.to);
    const double reach = square(square((x - middle) / (cobble_stretch.to - middle))) +
                         square((y - track_y) / cobble_half_width);
    return reach < 2.0 && reach + 0.45 * noise(seed, x, y, 9, 2) < 1.0;
}

static double jump_height(double x)
{
    const double slope = tan(radians(jump_angle_deg));
    const double up = clamp(x - (jump_lip_x - jump_ramp), 0.0, jump_ramp);
    const double height =
        slope * (up < jump_foot ? 0.5 * square(up) / jump_foot : up - 0.5 * jump_foot);
    return height * smoothstep(jump_lip_x + jump_landing, jump_lip_x, x);
}

static double track_height(uint64_t seed, double x, double y)
{
    const double aside = fabs(y - track_y);
    const double ripples = washboard_amplitude * sin(2.0 * PI * x / washboard_wavelength) *
                           within(washboard_stretch, x, 3.0) *
                           smoothstep(track_half_width + 2.0, track_half_width, aside);
    const double stones = on_cobbles(seed, x, y)
                              ? cobble_roughness * noise_at_node(seed, (int64_t)x, (int64_t)y)
                              : 0.0;
    return ripples + stones +
           jump_height(x) * smoothstep(track_half_width + 8.0, track_half_width, aside);
}

/* A barchan, whose horns trail downwind. The steepest of a smoothstep is 1.5 times its mean slope.
 */
static double great_dune_height(double x, double y)
{
    const double across = fabs(x - dune_x) / dune_half_width;
    const double crest_y = dune_foot_y + dune_windward + 75.0 * square(across);
    const double leeward = lerp(dune_leeward, 52.0, smoothstep(0.05, 0.4, across));
    const double height = tan(radians(dune_steepest_deg)) * dune_windward / 1.5;
    const double profile = y < crest_y ? smoothstep(crest_y - dune_windward, crest_y, y)
                                       : smoothstep(crest_y + leeward, crest_y, y);
    return height * profile * smoothstep(1.0, 0.0, across);
}

/* 1 in the basin before the jetty, and in the channel that leads from it to deep water. */
static double dredged(uint64_t seed, double x, double y)
{
    const double north = y - (jetty_root_y + jetty_length + basin_radius);
    const double bend = 0.0016 * square(greater(north, 0.0));
    const double away = sqrt(square(x - jetty_x + bend) + square(lesser(north, 0.0)));
    const double ragged = 0.3 * basin_bank; /* m */
    if (away > basin_radius + basin_bank + 2.0 * ragged) {
        return 0.0;
    }
    return smoothstep(basin_radius + basin_bank + ragged * noise(seed, x, y, 30, 2), basin_radius,
                      away);
}

static double gully(double x, double y)
{
    const double out = y - shore_y(gully_x);
    if (out < -20.0) {
        return 0.0;
    }
    const double meander = 5.0 * square(sin((out - 17.0) / 24.0));
    return smoothstep(gully_half_width, 0.15 * gully_half_width, fabs(x - gully_x - meander)) *
           smoothstep(-16.0, 14.0, out);
}

double course_shape(uint64_t seed, double x, double y, double natural)
{
    const double near_track = 25.0; /* m */
    const double height = natural + great_dune_height(x, y) +
                          (fabs(y - track_y) < near_track ? track_height(seed, x, y) : 0.0);
    const double scoured = lerp(height, lesser(height, -gully_depth), gully(x, y));
    return lerp(scoured, lesser(height, -basin_depth), dredged(seed, x, y));
}

Material course_material(uint64_t seed, double x, double y, Material natural)
{
    if (on_cobbles(seed, x, y)) {
        return MATERIAL_COBBLES;
    }
    const double aside = fabs(y - track_y);
    const double widest = track_half_width + 2.0;
    const bool track =
        aside < widest && aside - 0.7 * noise(seed, x, y, 7, 2) <
                              (track_half_width + 1.5) * within(track_stretch, x, 12.0) - 1.5;
    return track ? MATERIAL_TRACK : natural;
}
