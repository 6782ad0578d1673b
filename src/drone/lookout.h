/* What lies under and ahead of the drone: terrain, obstacles and the sea's crests. */
#pragma once

#include "drone/setpoint.h"
#include "part/site.h"

typedef struct Lookout {
    double below;   /* m: the highest under its rotors */
    double ahead;   /* m: the highest from there to the end of its look */
    double allowed; /* m/s at which it can still climb over all that it sees */
    double age;     /* s */
} Lookout;

/* The highest terrain, obstacle or wave within about `radius` of a place. */
double lookout_top(const Site *site, Vec3 place, double radius);

/* Looks along the setpoint's velocity and along the one it wishes for. */
Lookout lookout_survey(const Site *site, const strand_drone_def *def, const Setpoint *setpoint,
                       Vec3 wish, double clearance);
