/* Chrono's suspension and anti-roll templates. */
#pragma once

#include "vehicle/mechanism/mechanism.h"

/* Adds the next axle, with its two hubs. `steering` is the link that steers it, or NO_LINK. */
void suspension_read(Node file, Mechanism *mechanism, Vec3 location, LinkIndex steering);

/* Adds a bar to the last axle. */
void antiroll_read(Node file, Mechanism *mechanism, Vec3 location);

/* Checks a bar's file without an axle. */
void antiroll_check(Node file);
