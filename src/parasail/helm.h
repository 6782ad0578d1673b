/* The helm: from what it sees of boat, canopy and wind to throttle and steering. */
#pragma once

#include "base/vec.h"

#include <strand/parasail.h>

/* What the helm knows of a parasail. */
typedef struct Tow {
    Vec3 yoke;
    Vec3 wind;            /* at the canopy */
    Vec3 pull;            /* N: the line's on the tow post, smoothed */
    double height;        /* m of the yoke above the still sea */
    double hanging;       /* m from the yoke down to the soles */
    double climb;         /* m/s */
    double target_height; /* m */
    double trim_airspeed; /* m/s that holds the target height */
    double edge_airspeed; /* m/s that just carries the weight */
    int32_t feet_wet;
    int32_t flying;
} Tow;

typedef struct HelmView {
    Vec3 position;
    double heading, yaw_rate;
    double speed;         /* m/s ahead */
    double rudder_torque; /* N m at full lock */
    double wind_speed;    /* m/s: the mean, where the canopy flies */
    Vec3 wind;
    bool touching, stuck; /* the ground */
    bool shoal;           /* within HELM_SOUNDING ahead */
    const Tow *tow;       /* or NULL */
} HelmView;

typedef enum SurfPhase { SURF_NONE, SURF_WAITING, SURF_SINKING, SURF_WET, SURF_CLIMBING } SurfPhase;

/* What happened in one step, as bits. */
typedef enum HelmNews {
    HELM_LAP = 1,
    HELM_CUT = 2,
    HELM_SURF_START = 4,
    HELM_SURF_WET = 8,
    HELM_SURF_END = 16
} HelmNews;

typedef struct Helm {
    double autopilot, throttle, steering, manoeuvre, cuts, beach_x, beach_y; /* the inputs */

    double speed;       /* m/s: commanded */
    double heading;     /* held where there is nothing to steer for */
    double rudder_trim; /* N m: the yaw loop's integral */
    double along;       /* m: the nearest place on the lap */
    double travelled;   /* m along the racetrack in all */
    double laps;
    double straight_left; /* m */
    double upwind;
    double side;      /* On figures of eight 1 or -1, to the left or right of upwind; else 0. */
    double since_cut; /* s */
    double cutting;
    double surf_time; /* s in the present phase */
    double surfs;
    int64_t wetted;   /* whether the last surf got his feet wet */
    int32_t surf;     /* SurfPhase */
    int32_t charging; /* On the beach run: lined up, and at full throttle. */
} Helm;

/* The least speed at which the helm tows, m/s. */
#define HELM_STEERAGE 3.0

/* s ahead that it watches for shallows, on figures of eight. */
#define HELM_SOUNDING 8.0

/* N: below this the line counts as slack. */
#define HELM_SLACK_TENSION 300.0

Helm helm_start(const strand_boat_def *boat, const HelmView *view);

/* Follows the boat's progress, and sets throttle and steering if it is engaged. Returns HelmNews.
 */
unsigned helm_step(Helm *helm, const strand_boat_def *boat, const HelmView *view, double step);

/* Whether a surf that is ordered now begins at once. */
bool helm_surf_ready(const Helm *helm, const strand_boat_def *boat, const Tow *tow);

/* m/s: the canopy's airspeed that the height loop asks for. */
double helm_airspeed(const Tow *tow);

/* m/s along the unit vector `ahead` that give the canopy that airspeed on a straight. In a wind
 * that is more than enough the boat keeps steerage way, and the canopy flies higher. */
double helm_steady_speed(Vec3 ahead, Vec3 wind, double airspeed);

/* The steering half of helm_step. */
unsigned helm_locate(Helm *helm, const strand_boat_def *boat, const HelmView *view);
double helm_steer(Helm *helm, const strand_boat_def *boat, const HelmView *view, double step);
