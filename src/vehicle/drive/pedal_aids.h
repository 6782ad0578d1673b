/* The assists between the pedals and the vehicle: idle governor, ABS and traction control. */
#pragma once

#include <strand/assists.h>

/* The throttle that the governor gives at that engine speed; both speeds are in one unit. */
double idle_throttle(double engine_speed, double idle_speed, double most);

/* A wheel's speeds in m/s, positive forward. */
typedef struct Rolling {
    double ground, tread;
} Rolling;

/* The share of the pedal that a wheel's brake gets. `bite` is the m/s by which the pedal's whole
 * torque slows the free tread in one step. */
double abs_share(Rolling wheel, double allowed_slip, double bite);

/* The share of the pedal that the engine should get for this wheel's sake. `direction` is 1 in the
 * forward gears and -1 in reverse. */
double traction_share(const strand_assists_def *assists, Rolling wheel, double direction,
                      double soil_share);

/* Moves the share in force towards the wanted one: quickly down, slowly up. */
double traction_follow(double share, double wanted, double step);
