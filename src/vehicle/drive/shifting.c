#include "vehicle/drive/shifting.h"

/* The next gear is allowed from this share of the speed at which the present one reaches its shift
 * point without slip. They give the HMMWV its 16 and 30 km/h. */
static const double SECOND_GATE = 0.91;
static const double LATER_GATES = 0.853;

/* A gear is kept down to this share of the speed at which it may be entered. */
static const double HYSTERESIS = 0.8;

/* An engine must get past its shift point, also at part throttle. */
static const double BELOW_TOP_SPEED = 0.96;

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

/* A gear that can't keep the speed would soon be left again. */
static bool next_gear_holds(const ShiftPlan *plan, const ShiftSituation *now)
{
    const int next = now->gear + 1;
    const double torque = engine_torque(plan->engine, speed_in(plan, now, next), 1.0);
    return torque / plan->transmission->gears[next].ratio >= now->resistance;
}

int shift_plan_next_gear(const ShiftPlan *plan, const ShiftSituation *now)
{
    const int gear = now->gear;
    const ShiftPoints *points = &plan->points[gear];
    if (now->since_shift < plan->lockout) {
        return gear;
    }
    if (gear > now->highest) {
        return speed_in(plan, now, gear - 1) <= plan->engine->top_speed ? gear - 1 : gear;
    }
    if (gear < now->highest && now->engine_speed >= points->up &&
        now->input_speed >= points->turbine && now->road_speed >= points->road_speed &&
        next_gear_holds(plan, now)) {
        return gear + 1;
    }
    return gear > 1 && now->input_speed < points->down ? gear - 1 : gear;
}
