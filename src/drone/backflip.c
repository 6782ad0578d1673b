#include "drone/backflip.h"

static const double FASTEST_TURN = 11.0; /* rad/s */
static const double TURN_EFFORT = 0.35;  /* of its agility, to start and stop the turn */
static const double COASTING = 2.0;      /* rotor lags that it turns on before it brakes */
static const double HANDOVER = 0.35;     /* rad before upright */
static const double LONGEST_PHASE = 3.0; /* s */
static const double SAFE_MARGIN = 3.0;   /* m under the worst fall */
static const double UPRIGHT = 0.7;       /* cosine */
static const double CAUGHT_AFTER = 1.0;  /* s */
static const double THROW_EFFORT = 0.85; /* of full thrust: the rest holds the attitude */

static double turn_rate(const strand_drone_def *def, double gravity)
{
    return lesser(FASTEST_TURN, sqrt(2.0 * PI * TURN_EFFORT * flight_agility(def, gravity)));
}

/* s without useful thrust */
static double turn_time(const strand_drone_def *def, double gravity)
{
    const double rate = turn_rate(def, gravity);
    return 2.0 * PI / rate + rate / (TURN_EFFORT * flight_agility(def, gravity)) +
           2.0 * def->rotor_lag;
}

/* Enough to fall for the whole turn, as if it had not been thrown. */
double backflip_height(const strand_drone_def *def, double gravity)
{
    return 0.5 * gravity * square(turn_time(def, gravity)) + SAFE_MARGIN;
}

static bool is_over(const Backflip *flip, const strand_drone_def *def, const FlightView *view,
                    double height)
{
    switch (flip->phase) {
    case FLIP_CLIMB:
        return height >= backflip_height(def, view->gravity);
    case FLIP_THROW:
        return view->velocity.z >= 0.5 * view->gravity * turn_time(def, view->gravity) ||
               flip->time > LONGEST_PHASE;
    case FLIP_TURN:
        return flip->turned >= 2.0 * PI - HANDOVER || flip->time > LONGEST_PHASE;
    default:
        return flip->time > CAUGHT_AFTER && view->axes.z.z > UPRIGHT &&
               view->velocity.z > -def->climb_rate;
    }
}

void backflip_step(Backflip *flip, const strand_drone_def *def, const FlightView *view,
                   double height)
{
    flip->time += view->step;
    flip->turned -= flip->phase == FLIP_TURN ? view->rates.y * view->step : 0.0;
    if (is_over(flip, def, view, height)) {
        flip->phase = flip->phase == FLIP_CATCH ? FLIP_NONE : flip->phase + 1;
        flip->time = 0.0;
    }
}

FlightCommand backflip_command(const Backflip *flip, const strand_drone_def *def,
                               const FlightView *view, double heading)
{
    if (flip->phase == FLIP_THROW) {
        const double most = THROW_EFFORT * ROTORS * def->rotor_thrust / def->mass;
        return flight_attitude(def, view, vec3(0, 0, most), heading);
    }
    const double coasting = -view->rates.y * COASTING * (def->rotor_lag + view->step);
    const double left = greater(2.0 * PI - flip->turned - coasting, 0.0);
    const double stoppable = sqrt(2.0 * TURN_EFFORT * flight_agility(def, view->gravity) * left);
    return (FlightCommand){.rates = {0, -lesser(turn_rate(def, view->gravity), stoppable), 0}};
}
