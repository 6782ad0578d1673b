#include "drone/lookout.h"

#include "part/obstacles.h"

static const double SPACING = 1.0;     /* m between samples of the ground */
static const double MOVING = 0.2;      /* m/s: slower than this, nothing is ahead */
static const double SAME_WAY = 0.9995; /* cosine */
static const double STAND_OFF = 2.0;   /* m at which it stops before what it must climb */
static const double CLIMB_DELAY = 0.7; /* s */
static const double TOLERATED = 0.6;   /* of the clearance: above this it need not slow down */
enum { MOST_SAMPLES = 256, SAMPLES_PER_OBSTACLE_QUERY = 3 };

static double surface_at(const Site *site, Vec3 place)
{
    return greater(ground_height(site->ground, place.x, place.y), sea_crest(&site->sea));
}

double lookout_top(const Site *site, Vec3 place, double radius)
{
    return greater(surface_at(site, place), obstacles_top(site, place.x, place.y, radius));
}

static void look_along(Lookout *lookout, const Site *site, const strand_drone_def *def,
                       const Setpoint *setpoint, Vec3 velocity, double clearance)
{
    const Vec3 direction = vec_unit(velocity);
    const double speed = greater(vec_dot(setpoint->velocity, direction), 0.0);
    const double reach =
        greater(def->look_ahead, setpoint_braking_distance(def, speed) + STAND_OFF);
    const int samples = (int)lesser(ceil(reach / SPACING), MOST_SAMPLES);
    const double spacing = reach / samples;
    const double radius = def->arm + def->rotor_radius + 0.5 * SAMPLES_PER_OBSTACLE_QUERY * spacing;
    for (int i = samples; i > 0; i--) {
        const Vec3 place = vec_add_scaled(setpoint->position, direction, i * spacing);
        const bool with_obstacles = (samples - i) % SAMPLES_PER_OBSTACLE_QUERY == 0;
        const double top =
            with_obstacles ? lookout_top(site, place, radius) : surface_at(site, place);
        const double to_climb = top + TOLERATED * clearance - setpoint->position.z;
        lookout->ahead = greater(lookout->ahead, top);
        if (to_climb > 0.0) {
            const double room = greater(i * spacing - STAND_OFF, 0.0);
            lookout->allowed =
                lesser(lookout->allowed, room / (to_climb / def->climb_rate + CLIMB_DELAY));
        }
    }
}

Lookout lookout_survey(const Site *site, const strand_drone_def *def, const Setpoint *setpoint,
                       Vec3 wish, double clearance)
{
    const double below =
        lookout_top(site, setpoint->position, def->arm + def->rotor_radius + SPACING);
    Lookout lookout = {.below = below, .ahead = below, .allowed = def->max_speed};
    const Vec3 velocity = vec_flat(setpoint->velocity);
    const bool moving = vec_length(velocity) > MOVING;
    if (moving) {
        look_along(&lookout, site, def, setpoint, velocity, clearance);
    }
    if (vec_length(wish) > MOVING &&
        (!moving || vec_dot(vec_unit(wish), vec_unit(velocity)) < SAME_WAY)) {
        look_along(&lookout, site, def, setpoint, wish, clearance);
    }
    return lookout;
}
