/* Vehicles that would start inside each other. */
#pragma once

#include "base/error.h"

#include <strand/world.h>

/* Refuses a vehicle that lies deep in one that was added before it. */
Status crowding_check(const strand_world *world, strand_id vehicle, Error *error);
