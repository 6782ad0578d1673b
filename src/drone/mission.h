/* Missions: where each one wants the drone and its camera. */
#pragma once

#include "drone/lookout.h"

extern const char *const mission_labels[];

/* A mission's settings without pointers, and its progress. */
typedef struct Mission {
    int32_t kind;                      /* strand_mission_kind */
    BodyIndex target, second, look_at; /* or DYNAMICS_NONE */
    Vec3 position;
    double height, distance, bearing, speed, duration;
    double beside; /* m from the target's axis in a low pass */
    double side;   /* 1 counter-clockwise, -1 clockwise */

    double angle;    /* round the orbit, or the target's smoothed heading */
    double progress; /* rad of the orbit, or s of the low pass, since it arrived */
    double arrived, done;
} Mission;

/* What a mission asks for in one step. */
typedef struct Errand {
    Goal goal;        /* Its z is the least, before what lies ahead is heeded. */
    double over;      /* m above what lies ahead */
    double clearance; /* m */
    Vec3 sight;       /* from the drone to what the camera is to see */
} Errand;

typedef struct MissionView {
    const Site *site;
    const strand_drone_def *def;
    const Setpoint *setpoint;
    const Lookout *lookout;
    Vec3 position; /* of the drone */
    Vec3 home;
} MissionView;

/* Checks an accepted `def` and finds its bodies. `drone` may be DYNAMICS_NONE. */
Status mission_read(const Site *site, const strand_drone_def *own, BodyIndex drone,
                    const strand_mission_def *def, Mission *mission, Error *error);

/* One of those that need no settings. The camera stays on what it saw in `earlier`. */
Mission mission_plain(strand_mission_kind kind, const strand_drone_def *def,
                      const Mission *earlier);

/* Call when it begins, and when it goes on after another. */
void mission_begin(Mission *mission, const MissionView *view);

/* Moves it on by `step`, and sets `arrived` and `done`. Not for a backflip. */
Errand mission_step(Mission *mission, const MissionView *view, double step);
