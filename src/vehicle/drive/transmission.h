/* An automatic transmission: its gears, its torque converter and its file's own shifting. */
#pragma once

#include "vehicle/drive/drive_spec.h"

enum { GEAR_LIMIT = 32, REVERSE = -1, NEUTRAL = 0 };

typedef struct Gear {
    double ratio;    /* the output's speed over the input's */
    double down, up; /* rad/s of the input at which the file leaves this gear */
} Gear;

typedef struct Converter {
    Table capacity;     /* rad/s over the root of N m, by speed ratio */
    Table torque_ratio; /* by speed ratio */
    double block_inertia, pump_inertia, turbine_inertia, output_inertia;
} Converter;

struct TransmissionSpec {
    Gear gears[GEAR_LIMIT + 1]; /* from 1 */
    int gear_count;
    double reverse_ratio; /* negative */
    double latency;       /* s between shifts */
    bool has_converter;   /* Without one the engine turns with the wheels. */
    Converter converter;
};

/* 0 in neutral. */
double transmission_ratio(const TransmissionSpec *transmission, int gear);

/* The forward gear that the file asks for, at that speed of the gearbox's input. */
int transmission_next_gear(const TransmissionSpec *transmission, int gear, double input_speed,
                           double since_shift);

/* N m on each shaft. The stator takes what is left. */
typedef struct ConverterTorques {
    double pump, turbine;
} ConverterTorques;

/* Speeds are against the housing. */
ConverterTorques converter_torques(const Converter *converter, double pump, double turbine);
