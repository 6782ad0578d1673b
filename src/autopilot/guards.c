#include "autopilot/guards.h"

static const double rock_margin = 0.8;   /* m between the vehicle's side and a large rock */
static const double swerve_length = 9.0; /* m beyond the aim at which a detour begins */
static const double person_margin = 1.8; /* m beside the vehicle */
static const double foresight = 2.5;     /* s for which a figure is taken to keep its course */
static const double overhead = 4.0; /* m above the chassis: a ball up there is not in the way */

/* False for a hazard of another type, or beyond `range`. */
static bool locate(const Outlook *outlook, size_t index, HazardType type, double range,
                   Station *station)
{
    const Hazard *hazard = outlook->hazards[index];
    const Vec3 off = vec_flat(vec_sub(hazard->position, outlook->route.points[0]));
    if (hazard->type != type || vec_dot(off, off) > square(range + hazard->radius)) {
        return false;
    }
    *station = route_station(&outlook->route, vec_flat(hazard->position));
    return station->along + hazard->radius > -outlook->tail;
}

static double berth(const Outlook *outlook, size_t rock, double clearance)
{
    return greater(clearance, outlook->hazards[rock]->radius + outlook->half_width + rock_margin);
}

/* How far to the side the vehicle must go to pass a rock, and any that stand in its way there. */
static double free_lane(const Outlook *outlook, double clearance, size_t rock, Station at, int side)
{
    const double abreast = 2.0 * (outlook->nose + outlook->tail);
    double lane = at.left + side * berth(outlook, rock, clearance);
    for (size_t moves = 0, before = 1; moves != before && moves < outlook->hazard_count;) {
        before = moves;
        for (size_t i = 0; i < outlook->hazard_count; i++) {
            Station other;
            if (locate(outlook, i, HAZARD_STEER_ROUND, at.along + 2.0 * abreast, &other) &&
                fabs(other.along - at.along) < abreast &&
                fabs(other.left - lane) < berth(outlook, i, 0.0) - 1e-6) {
                lane = other.left + side * berth(outlook, i, clearance);
                moves++;
            }
        }
    }
    return lane;
}

double guard_detour(const Outlook *outlook, double clearance, Passing *passing)
{
    const double range = outlook->nose + outlook->aim + swerve_length;
    Station first = {.along = range};
    size_t rock = outlook->hazard_count;
    for (size_t i = 0; i < outlook->hazard_count; i++) {
        Station at;
        if (locate(outlook, i, HAZARD_STEER_ROUND, range, &at) && at.along < first.along &&
            fabs(at.left) < berth(outlook, i, clearance)) {
            first = at;
            rock = i;
        }
    }
    if (rock == outlook->hazard_count) {
        *passing = (Passing){0};
        return 0.0;
    }
    if (passing->hazard != (int32_t)rock + 1) {
        const double by_left = fabs(free_lane(outlook, clearance, rock, first, 1) - outlook->left);
        const double by_right =
            fabs(free_lane(outlook, clearance, rock, first, -1) - outlook->left);
        *passing = (Passing){(int32_t)rock + 1, by_left <= by_right ? 1 : -1};
    }
    return free_lane(outlook, clearance, rock, first, passing->side);
}

double guard_gap(const Outlook *outlook, double range)
{
    double gap = INFINITY;
    for (size_t i = 0; i < outlook->hazard_count; i++) {
        const Hazard *figure = outlook->hazards[i];
        Station at;
        if (!locate(outlook, i, HAZARD_STOP_FOR, range + outlook->nose, &at) || at.along < 0.0 ||
            figure->position.z > outlook->height + overhead) {
            continue;
        }
        /* The vehicle sweeps the band between its route and where it is; so does the figure. */
        const double later = at.left + foresight * vec_dot(figure->velocity, left_of(at.direction));
        const double reach = outlook->half_width + figure->radius + person_margin;
        if (greater(at.left, later) > lesser(outlook->left, 0.0) - reach &&
            lesser(at.left, later) < greater(outlook->left, 0.0) + reach) {
            gap = lesser(gap, at.along - figure->radius - outlook->nose);
        }
    }
    return gap;
}
