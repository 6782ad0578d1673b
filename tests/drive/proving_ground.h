/* Worlds in which a vehicle named "car" is tried out. */
#pragma once

#include "support/running.h"

#include <strand/assists.h>
#include <strand/ground.h>
#include <strand/obstacle.h>
#include <strand/vehicle.h>

#define KMH (1 / 3.6)
#define RIGID_TIRE "hmmwv/tire/HMMWV_RigidTire.json"
#define TMEASY_TIRE "hmmwv/tire/HMMWV_TMeasyTire.json"

typedef double Relief(double x, double y);

/* Zeros give the HMMWV with its assists, at rest at the origin of a hard plane. */
typedef struct Trial {
    int soil;         /* strand_soil_preset; 0 for hard ground */
    double friction;  /* of hard ground; 0 for 0.8 */
    double climb_deg; /* Gravity leans back along X by this, */
    double bank_deg;  /* and to the right by this. */
    Relief *relief;   /* over 80 m × 8 m, sampled every 5 cm */
    Relief *is_soil;  /* above 0 where that map has the soil */
    const strand_obstacle_def *obstacles;
    size_t obstacle_count;
    const char *preset;
    const char *tire;
    double x, speed;
    bool stock; /* without assists */
    const strand_assists_def *assist;
} Trial;

strand_world *trial_create(Trial trial);

/* m/s: how far the vehicle moves in the next second. */
double creep(strand_world *world);

/* One step, with the pedals set to hold that speed. */
void cruise_step(strand_world *world, double speed);
