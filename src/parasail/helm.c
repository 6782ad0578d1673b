/* How fast the helm goes: the cascade from height to airspeed to speed to thrust, and the
 * manoeuvres that interrupt it. */
#include "parasail/helm.h"

#include "base/heading.h"
#include "parasail/hull.h"

static const double HEIGHT_GAIN = 0.12;    /* m/s of air for each metre too low */
static const double SINK_GAIN = 0.5;       /* m/s of air for each m/s of sinking */
static const double AIRSPEED_FLOOR = 1.1;  /* of the edge of flight */
static const double AIRSPEED_MARGIN = 2.5; /* m/s: the most above trim */
static const double SLACK_BOOST = 2.0;     /* m/s */
static const double LEAST_ALIGNMENT = 0.6; /* cosine of the angle between keel and line */
static const double REACHING_SPEED = 7.0;  /* m/s: the least across a strong wind */
static const double SPEED_GAIN = 1.5;      /* 1/s */
static const double COMMAND_GAIN =
    3.0;                               /* 1/s at which the commanded speed follows the wanted one */
static const double SPEEDING_UP = 1.5; /* m/s² */
static const double SLOWING_DOWN = 1.0; /* m/s² */
static const double STOPPED = 0.1;      /* m/s */

static const double CUT_RECOVERY = 1.5; /* s at full throttle */
static const double CUT_ROOM = 6.0;     /* s of straight that must be left after it */
static const double FIRST_CUT = 5.0;    /* s after the start, at the earliest */
static const double SAFE_HEIGHT = 0.75; /* of the target: no cut or surf begins below it */

static const double SURF_ROOM = 0.85; /* of the straight: enough to begin, however short it is */
static const double SURF_TIME = 22.0; /* s of straight that are enough too */
static const double SURF_COMMITTED = 8.0; /* m: below this it goes on into the turn */
static const double SURF_SLOWEST = 0.965; /* of the edge of flight */
static const double SURF_SINK = 2.3;      /* m/s: the fastest way down */
static const double SURF_FLARE = 0.3;     /* m/s of sink for each metre left */
static const double SURF_AIM = 1.0; /* m under the water that it aims the soles at, to get there */
static const double SURF_DEPTH = 0.3;     /* m: the same once they are wet */
static const double SURF_GAIN = 0.7;      /* m/s of air for each m/s of sinking too fast */
static const double SURF_RESCUE = 1.0;    /* m/s of air for each metre deeper than that */
static const double SURF_HOLD = 3.0;      /* s */
static const double SURF_PULL_AWAY = 0.5; /* m/s² */

Helm helm_start(const strand_boat_def *boat, const HelmView *view)
{
    Helm helm = {
        .autopilot = boat->autopilot,
        .cuts = boat->cuts,
        .beach_x = boat->beach.x,
        .beach_y = boat->beach.y,
        .speed = view->speed,
        .heading = view->heading,
        .since_cut = greater(boat->cut_interval - FIRST_CUT, boat->cut_duration + CUT_RECOVERY),
    };
    helm_locate(&helm, boat, view);
    helm.travelled = 0.0;
    return helm;
}

static bool is_high(const Tow *tow)
{
    return tow && tow->flying && tow->height > SAFE_HEIGHT * tow->target_height;
}

/* Damping a climb would brake the boat below the canopy's speed and slacken the line. */
double helm_airspeed(const Tow *tow)
{
    const double wanted = tow->trim_airspeed + HEIGHT_GAIN * (tow->target_height - tow->height) +
                          SINK_GAIN * greater(-tow->climb, 0.0);
    const double boost = vec_length(tow->pull) < HELM_SLACK_TENSION ? SLACK_BOOST : 0.0;
    const double floor = lesser(AIRSPEED_FLOOR * tow->edge_airspeed, tow->trim_airspeed) + boost;
    return greater(lesser(wanted, tow->trim_airspeed + AIRSPEED_MARGIN), floor);
}

double helm_steady_speed(Vec3 ahead, Vec3 wind, double airspeed)
{
    const double tailwind = vec_dot(wind, ahead);
    const double crosswind = vec_cross(ahead, wind).z;
    return greater(tailwind + sqrt(greater(square(airspeed) - square(crosswind), 0.0)),
                   HELM_STEERAGE);
}

/* A taut line gives the canopy the boat's velocity along it. That covers both a wind from any side
 * and a turn, in which the canopy takes the shorter way. */
static double speed_for_airspeed(const HelmView *view, double airspeed)
{
    const Vec3 line = vec_unit(vec_flat(vec_sub(view->position, view->tow->yoke)));
    const double alignment = line.x * cos(view->heading) + line.y * sin(view->heading);
    return (airspeed + vec_dot(view->tow->wind, line)) / greater(alignment, LEAST_ALIGNMENT);
}

/* Slowing steadily would bring him down at 3.5 m/s and drown him, so it flies the sink rate. */
static double surf_airspeed(const Helm *helm, const Tow *tow)
{
    const double soles = tow->height - tow->hanging;
    const double left = soles + (helm->surf == SURF_SINKING ? SURF_AIM : SURF_DEPTH);
    const double level =
        lerp(tow->edge_airspeed, tow->trim_airspeed, square(tow->height / tow->target_height));
    const double too_fast = -tow->climb - lesser(SURF_FLARE * left, SURF_SINK);
    const double too_deep = greater(-soles - SURF_DEPTH, 0.0);
    return greater(level + SURF_GAIN * too_fast + SURF_RESCUE * too_deep,
                   SURF_SLOWEST * tow->edge_airspeed);
}

static double pulling_airspeed(const Helm *helm, const Tow *tow)
{
    return greater(
        lesser(tow->edge_airspeed + SURF_PULL_AWAY * helm->surf_time, tow->trim_airspeed),
        surf_airspeed(helm, tow));
}

static bool in_cut(const Helm *helm, const strand_boat_def *boat)
{
    return helm->since_cut < boat->cut_duration + CUT_RECOVERY;
}

bool helm_surf_ready(const Helm *helm, const strand_boat_def *boat, const Tow *tow)
{
    const double room = boat->racetrack
                            ? lesser(SURF_ROOM * boat->racetrack->straight, SURF_TIME * helm->speed)
                            : 0.0;
    return helm->autopilot != 0.0 && helm->surf <= SURF_WAITING && helm->straight_left > room &&
           helm->upwind != 0.0 && helm->side == 0.0 && is_high(tow) && !in_cut(helm, boat);
}

static unsigned enter_surf(Helm *helm, SurfPhase phase, unsigned news)
{
    helm->surf = phase;
    helm->surf_time = 0.0;
    return news;
}

static unsigned end_surf(Helm *helm)
{
    helm->surfs += 1.0;
    if (helm->manoeuvre == STRAND_MANOEUVRE_SURF) {
        helm->manoeuvre = STRAND_MANOEUVRE_LAPS;
    }
    return enter_surf(helm, SURF_NONE, HELM_SURF_END);
}

static unsigned step_surf(Helm *helm, const strand_boat_def *boat, const Tow *tow, double step)
{
    const bool ordered = helm->manoeuvre == STRAND_MANOEUVRE_SURF && helm->autopilot != 0.0;
    helm->surf_time += step;
    if (helm->surf <= SURF_WAITING) {
        return ordered && helm_surf_ready(helm, boat, tow)
                   ? enter_surf(helm, SURF_SINKING, HELM_SURF_START)
                   : enter_surf(helm, ordered ? SURF_WAITING : SURF_NONE, 0);
    }
    const bool broken_off = !ordered || !tow->flying;
    switch (helm->surf) {
    case SURF_SINKING: {
        helm->wetted = tow->feet_wet;
        if (tow->feet_wet) {
            return enter_surf(helm, SURF_WET, HELM_SURF_WET);
        }
        const bool too_late = helm->straight_left == 0.0 && tow->height > SURF_COMMITTED;
        return broken_off || too_late ? enter_surf(helm, SURF_CLIMBING, 0) : 0;
    }
    case SURF_WET:
        return broken_off || helm->surf_time >= SURF_HOLD ? enter_surf(helm, SURF_CLIMBING, 0) : 0;
    default:
        return !tow->flying || is_high(tow) || helm->autopilot == 0.0 ||
                       helm->manoeuvre > STRAND_MANOEUVRE_SURF
                   ? end_surf(helm)
                   : 0;
    }
}

static unsigned step_cut(Helm *helm, const strand_boat_def *boat, const HelmView *view, double step)
{
    const double room = (boat->cut_duration + CUT_ROOM) * view->speed;
    const bool due = helm->autopilot != 0.0 && helm->cuts != 0.0 &&
                     helm->manoeuvre == STRAND_MANOEUVRE_LAPS &&
                     helm->since_cut >= boat->cut_interval && !in_cut(helm, boat) &&
                     helm->straight_left > greater(room, 0.0) && (!view->tow || is_high(view->tow));
    helm->since_cut = (due ? 0.0 : helm->since_cut) + step;
    helm->cutting = helm->autopilot != 0.0 && helm->since_cut < boat->cut_duration + 0.5 * step;
    return due ? HELM_CUT : 0;
}

static double wanted_speed(const Helm *helm, const strand_boat_def *boat, const HelmView *view)
{
    const Tow *tow = view->tow;
    if (helm->manoeuvre == STRAND_MANOEUVRE_STOP) {
        return 0.0;
    }
    if (helm->charging) {
        return sqrt(boat->thrust / boat->drag);
    }
    if (!tow || !tow->flying) {
        const double own = tow ? 0.0 : boat->speed;
        return helm->manoeuvre == STRAND_MANOEUVRE_BEACH ? greater(own, HELM_STEERAGE) : own;
    }
    if (helm->surf == SURF_SINKING || helm->surf == SURF_WET) {
        return greater(speed_for_airspeed(view, surf_airspeed(helm, tow)), 0.0);
    }
    const double airspeed =
        helm->surf == SURF_CLIMBING ? pulling_airspeed(helm, tow) : helm_airspeed(tow);
    const double speed = greater(speed_for_airspeed(view, airspeed), HELM_STEERAGE);
    if (helm->side == 0.0) {
        return speed;
    }
    /* The line may stand abeam on figures of eight, and then tells little of the speed needed. */
    const Vec3 ahead = heading_direction(view->heading);
    const double across = fabs(vec_cross(ahead, vec_unit(view->wind)).z);
    return greater(greater(speed, REACHING_SPEED * across),
                   helm_steady_speed(ahead, tow->wind, airspeed));
}

static double throttle_for(Helm *helm, const strand_boat_def *boat, const HelmView *view,
                           double step)
{
    const double wanted = wanted_speed(helm, boat, view);

    const double change = clamp((wanted - helm->speed) * COMMAND_GAIN, -SLOWING_DOWN, SPEEDING_UP);
    helm->speed += change * step;
    if (view->stuck || helm->cutting != 0.0 || (wanted == 0.0 && helm->speed < STOPPED)) {
        return 0.0;
    }
    if (in_cut(helm, boat)) {
        return 1.0;
    }
    const Vec3 pull = view->tow ? view->tow->pull : vec3(0, 0, 0);
    const double held_back = -(pull.x * cos(view->heading) + pull.y * sin(view->heading));
    const double thrust = hull_drag(boat, helm->speed) + held_back +
                          boat->mass * (change + SPEED_GAIN * (helm->speed - view->speed));
    return clamp(thrust / boat->thrust, 0.0, 1.0);
}

unsigned helm_step(Helm *helm, const strand_boat_def *boat, const HelmView *view, double step)
{
    unsigned news = helm_locate(helm, boat, view);
    news |= step_surf(helm, boat, view->tow, step);
    news |= step_cut(helm, boat, view, step);
    if (helm->autopilot != 0.0) {
        helm->steering = helm_steer(helm, boat, view, step);
        helm->throttle = throttle_for(helm, boat, view, step);
    } else {
        helm->speed = greater(view->speed, 0.0);
        helm->heading = view->heading;
        helm->rudder_trim = 0.0;
        helm->charging = false;
    }
    return news;
}
