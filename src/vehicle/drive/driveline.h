/* From the driveshaft to the wheels' shafts. Those turn backwards when the vehicle rolls forward,
 * as in Chrono; every speed and torque here is positive forward. */
#pragma once

#include "vehicle/drive/drive.h"

typedef struct DrivenAxleSpec {
    double ratio; /* the wheels' speed over the driveshaft's */
    double share; /* of the driveshaft's torque; 0 on every axle for equal ones */
    double bias;  /* the most that the slower wheel gets, over the faster one */
    double shaft_inertia, box_inertia;
} DrivenAxleSpec;

struct DrivelineSpec {
    size_t axle_count;       /* 0 for any number, all like the first */
    DrivenAxleSpec axles[2]; /* front, rear */
    bool has_shafts;         /* Chrono turns its shafts and gears. Without them it splits torque. */
    double driveshaft_inertia;
    Vec3 driveshaft_direction, axle_direction;
    double axle_lock, center_lock; /* N m */
};

typedef struct DrivenAxle {
    DrivenAxleSpec spec;
    size_t first_wheel; /* the left one's number in the vehicle */
    ShaftIndex wheels[2];
    ShaftIndex shaft, box;
    CouplingIndex differential;
    CouplingIndex lock;        /* DYNAMICS_NONE without one, as is the next */
    CouplingIndex center_lock; /* to the axle before */
} DrivenAxle;

typedef struct Driveline {
    const DrivelineSpec *spec;
    DrivenAxle axles[DRIVE_MOST_AXLES];
    size_t axle_count;
    ShaftIndex driveshaft;
    double axle_lock, center_lock; /* N m */

    /* Chrono's SimpleDriveline multiplies the wheels' speed by the ratio that it should divide it
     * by, so that its engines never reach their shift points. True keeps that. */
    bool inverts_ratio;
} Driveline;

/* `lock_torque` at a wheel takes the place of the file's limits, unless it is 0. */
void driveline_build(Driveline *line, Dynamics *dynamics, const DriveDef *def, double lock_torque,
                     bool inverts_ratio);

/* The driven wheels' mean speed over the driveshaft's. */
double driveline_ratio(const Driveline *line);

double driveline_speed(const Driveline *line, const Dynamics *dynamics);

/* Sets its own shafts' speeds from the wheels'. */
void driveline_follow_wheels(const Driveline *line, Dynamics *dynamics);

void driveline_apply(const Driveline *line, Dynamics *dynamics, double torque, bool locked,
                     double *wheel_torques);

/* Completes the torques that driveline_apply began, by the vehicle's wheel numbers. */
void driveline_observe(const Driveline *line, const Dynamics *dynamics, double *wheel_torques);

/* The left wheel's share of the torque behind a Torsen differential. */
double torsen_left_share(double bias, double left_speed, double right_speed);
