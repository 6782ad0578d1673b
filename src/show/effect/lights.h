/* The lamps of vehicles, boats and drones. */
#pragma once

#include "show/cast.h"

#include <strand/show.h>

typedef ARRAY(strand_light) Lights;

/* False when memory runs out. */
bool lights_update(Lights *lights, const Cast *cast);
