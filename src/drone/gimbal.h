/* The camera's gimbal. Two joints take out the airframe's tilt, up to their stops, and two more
 * aim.
 */
#pragma once

#include "base/vec.h"

#include <strand/drone.h>

typedef struct Gimbal {
    double pitch, roll; /* of the airframe, as far as they are taken out */
    double pan, tilt;   /* to the left, and downward */
} Gimbal;

/* The joints that look along `sight`, which is in world axes. */
Gimbal gimbal_for(const strand_drone_def *def, Quat airframe, Vec3 sight);

/* Turns the joints towards `wanted` as fast as their motors can. */
void gimbal_follow(Gimbal *gimbal, const Gimbal *wanted, double step);

/* From the camera's axes to the airframe's. */
Quat gimbal_rotation(const Gimbal *gimbal);
