/* Chrono's steering templates. */
#pragma once

#include "vehicle/mechanism/mechanism.h"

/* Adds the next steering gear. `frame` is the one in which its file gives points. */
void steering_read(Node file, Mechanism *mechanism, Pose frame);
