/* The flight controller's cascade: position, attitude, body rates, and the mixer. */
#pragma once

#include "drone/rotor.h"
#include "drone/setpoint.h"

typedef struct FlightView {
    Vec3 position, velocity;
    Mat3 axes;
    Vec3 rates;       /* in the drone's axes */
    Vec3 disturbance; /* m/s²: what acts on it besides gravity and thrust */
    double gravity, step;
} FlightView;

typedef struct FlightCommand {
    double thrust; /* N in all */
    Vec3 rates;    /* in the drone's axes */
} FlightCommand;

/* m/s²: the thrust over the mass that brings it to the setpoint. It always points upward. */
Vec3 flight_lift(const strand_drone_def *def, const FlightView *view, const Setpoint *setpoint);

FlightCommand flight_attitude(const strand_drone_def *def, const FlightView *view, Vec3 lift,
                              double heading);

/* N for each rotor. When they cannot give all, roll and pitch come first, then thrust, then yaw. */
void flight_mix(const strand_drone_def *def, const FlightView *view, FlightCommand command,
                double thrusts[ROTORS]);

/* rad/s²: the most in pitch. */
double flight_agility(const strand_drone_def *def, double gravity);

/* N: the least that a running rotor gives. */
double flight_idle(const strand_drone_def *def, double gravity);
