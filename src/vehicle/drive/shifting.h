/* The shift logic of the assists: which forward gear a real automatic would be in. */
#pragma once

#include "vehicle/drive/engine.h"
#include "vehicle/drive/transmission.h"

#include <strand/assists.h>

typedef struct ShiftPoints {
    double up;         /* rad/s of the engine */
    double turbine;    /* rad/s that the gearbox's input must have reached as well */
    double road_speed; /* m/s that the next gear needs */
    double down;       /* rad/s of the gearbox's input */
} ShiftPoints;

typedef struct ShiftPlan {
    const EngineSpec *engine;
    const TransmissionSpec *transmission;
    ShiftPoints points[GEAR_LIMIT + 1]; /* for leaving each gear, from 1 */
    double lockout;                     /* s */
} ShiftPlan;

/* `travel` is the metres rolled for a radian of the driveshaft. */
void shift_plan_make(ShiftPlan *plan, const strand_assists_def *assists, const EngineSpec *engine,
                     const TransmissionSpec *transmission, double travel);

typedef struct ShiftSituation {
    int gear, highest; /* the selector may allow fewer gears than there are */
    double engine_speed, input_speed;
    double ground_speed, wheel_speed; /* m/s: the true one, and what a speedometer shows */
    double throttle;
    double resistance; /* N m at the driveshaft that keeping this speed takes */
    double since_shift;
} ShiftSituation;

int shift_plan_next_gear(const ShiftPlan *plan, const ShiftSituation *now);
