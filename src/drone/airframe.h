/* The drone's body: rotors, drag, and what it stands on, floats in or hits. */
#pragma once

#include "drone/rotor.h"
#include "part/buoy.h"
#include "part/footing.h"
#include "part/site.h"

enum { AIRFRAME_POINTS = 2 * ROTORS }; /* the feet, then the rotors' hubs */

typedef enum Touch { TOUCH_NOTHING, TOUCH_GROUND, TOUCH_WATER, TOUCH_OBSTACLE } Touch;

typedef struct AirframeState {
    double spins[ROTORS];
    double wanted_spins[ROTORS];
    FootingState footings[AIRFRAME_POINTS];
    int64_t touch; /* Touch */
} AirframeState;

typedef struct Airframe {
    const strand_drone_def *def;
    BodyIndex body;
    Footing footing;
    Buoy buoy;
    AirframeState state;
} Airframe;

/* Hovering in balance with the wind, or at rest on what is under it if its position is too low.
 * False if the body could not be added. `def` outlives the airframe. */
bool airframe_build(Airframe *airframe, Site *site, const strand_drone_def *def);
void airframe_apply_forces(Airframe *airframe, Site *site);

/* N of all rotors. */
double airframe_thrust(const Airframe *airframe);
