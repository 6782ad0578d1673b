/* A camera quadcopter, in the frame and with the dimensions of its settings. */
#pragma once

#include "show/model/shape.h"

#include <strand/drone.h>

Vec3 drone_hub(const strand_drone_def *def, int rotor);

/* The lamp on top of its mast. */
Vec3 drone_beacon(const strand_drone_def *def);

void model_drone(Shape *shape, const strand_drone_def *def);

/* These are of radius 1 about the origin. The camera looks along X. */
void model_drone_camera(Shape *shape);
void model_propeller(Shape *shape);
void model_rotor_disc(Shape *shape);
