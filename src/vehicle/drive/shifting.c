#include "vehicle/drive/shifting.h"

/* The next gear is allowed from this share of the speed at which the present one reaches its shift
 * point without slip. They give the HMMWV its 16 and 30 km/h. */
static const double SECOND_GATE = 0.91;
static const double LATER_GATES = 0.853;

/* A gear is kept down to this share of the speed at which it may be entered. */
static const double HYSTERESIS = 0.8;

/* An engine must get past its shift point, also at part throttle. */
static const double BELOW_TOP_SPEED = 0.96;

/* Sand takes some slip even on the level, so the speedometer is believed up to this much. */
static const double BELIEVED_SLIP = 0.15;

/* Kickdown: from this throttle on, a lower gear that pulls clearly harder is taken as soon as the
 * vehicle is clearly too slow to leave it again. */
static const double KICKDOWN_THROTTLE = 0.8;
static const double KICKDOWN_GAIN = 1.1;
static const double KICKDOWN_SPEED = 0.9;

enum { BALANCE_HALVINGS = 10 };

static double given_or(double given, double derived)
{
    return given > 0.0 ? given : derived;
}

void shift_plan_make(ShiftPlan *plan, const strand_assists_def *assists, const EngineSpec *engine,
                     const TransmissionSpec *transmission, double travel)
{
    *plan = (ShiftPlan){
        .engine = engine, .transmission = transmission, .lockout = assists->shift_lockout};
    const double reachable = lesser(engine->governed_speed, BELOW_TOP_SPEED * engine->limit);
    const double given_gates[] = {0.0, assists->second_speed, assists->third_speed};
    for (int number = 1; number <= transmission->gear_count; number++) {
        const Gear *gear = &transmission->gears[number];
        ShiftPoints *points = &plan->points[number];
        points->up = given_or(RPM * assists->upshift_rpm, lesser(gear->up, reachable));
        points->turbine = assists->turbine_share * points->up;
        const double gate =
            (number == 1 ? SECOND_GATE : LATER_GATES) * points->up * gear->ratio * travel;
        points->road_speed =
            given_or(number < (int)COUNT_OF(given_gates) ? given_gates[number] : 0.0, gate);
        if (number > 1) {
            const ShiftPoints *below = points - 1;
            const double entered =
                greater(below->road_speed / travel, below->turbine * gear[-1].ratio) / gear->ratio;
            points->down =
                given_or(RPM * assists->downshift_rpm, lesser(gear->down, HYSTERESIS * entered));
        }
    }
}

/* The gearbox's input speed after a shift to `gear`. */
static double speed_in(const ShiftPlan *plan, const ShiftSituation *now, int gear)
{
    const Gear *gears = plan->transmission->gears;
    return now->input_speed * gears[now->gear].ratio / gears[gear].ratio;
}

/* N m at the driveshaft in that gear at full throttle. Behind a converter the engine runs where its
 * torque balances the pump's. */
static double pull_in(const ShiftPlan *plan, const ShiftSituation *now, int gear)
{
    const TransmissionSpec *transmission = plan->transmission;
    const double input = speed_in(plan, now, gear);
    double torque = engine_torque(plan->engine, input, 1.0);
    double low = input;
    double high = greater(plan->engine->top_speed, input);
    for (int i = 0; transmission->has_converter && i < BALANCE_HALVINGS; i++) {
        const double engine = 0.5 * (low + high);
        const ConverterTorques torques = converter_torques(&transmission->converter, engine, input);
        *(engine_torque(plan->engine, engine, 1.0) + torques.pump > 0.0 ? &low : &high) = engine;
        torque = torques.turbine;
    }
    return torque / transmission->gears[gear].ratio;
}

static double road_speed(const ShiftSituation *now)
{
    return greater(now->ground_speed,
                   lesser(now->wheel_speed, now->ground_speed / (1.0 - BELIEVED_SLIP)));
}

/* A gear that can't keep the speed would soon be left again. */
static bool shifts_up(const ShiftPlan *plan, const ShiftSituation *now)
{
    const ShiftPoints *points = &plan->points[now->gear];
    return now->engine_speed >= points->up && now->input_speed >= points->turbine &&
           road_speed(now) >= points->road_speed &&
           pull_in(plan, now, now->gear + 1) >= now->resistance;
}

static bool kicks_down(const ShiftPlan *plan, const ShiftSituation *now)
{
    const int lower = now->gear - 1;
    const ShiftPoints *points = &plan->points[lower];
    return now->throttle >= KICKDOWN_THROTTLE &&
           road_speed(now) < KICKDOWN_SPEED * points->road_speed &&
           speed_in(plan, now, lower) < points->turbine &&
           pull_in(plan, now, lower) > KICKDOWN_GAIN * pull_in(plan, now, now->gear);
}

int shift_plan_next_gear(const ShiftPlan *plan, const ShiftSituation *now)
{
    const int gear = now->gear;
    if (now->since_shift < plan->lockout) {
        return gear;
    }
    if (gear > now->highest) {
        return speed_in(plan, now, gear - 1) <= plan->engine->top_speed ? gear - 1 : gear;
    }
    if (gear < now->highest && shifts_up(plan, now)) {
        return gear + 1;
    }
    const bool down =
        gear > 1 && (now->input_speed < plan->points[gear].down || kicks_down(plan, now));
    return down ? gear - 1 : gear;
}
