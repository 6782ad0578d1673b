/* An autopilot that drives a vehicle along waypoints, through its ordinary inputs.
 *
 * It drives while the input `<vehicle>.autopilot` is 1. Set that to 0 to take the wheel, and back
 * to 1 to hand it over. Its other inputs are `pause`, `speed_limit` and `throttle_limit`.
 */
#ifndef STRAND_AUTOPILOT_H
#define STRAND_AUTOPILOT_H

#include <strand/types.h>

STRAND_BEGIN

/* The settings of the leg that leads to it. */
typedef struct strand_waypoint_def {
    uint32_t size;
    const char
        *name; /* Passing a named waypoint is the event "waypoint", with this as its cause. */
    double x, y;
    double speed; /* m/s */
    bool lane;    /* Hold the leg's axis, and go fast only once lined up with it. */
} strand_waypoint_def;

typedef struct strand_autopilot_def {
    uint32_t size;
    const strand_waypoint_def *const *waypoints;
    int32_t waypoint_count;
    bool loop;           /* Go on from the first waypoint after the last, instead of stopping. */
    bool engaged;        /* The first value of `<vehicle>.autopilot`. */
    double look_ahead;   /* s: how far ahead pure pursuit aims */
    double deceleration; /* m/s²: what it plans its braking with */
    double clearance;    /* m: how far beside a rock's centre it passes */
    double stuck_after;  /* s */
    double reverse_for;  /* s */
    double lane_offset;  /* m: lined up means within this of the axis */
    double lane_angle_deg;
    double lane_speed; /* m/s until it is lined up */
} strand_autopilot_def;

STRAND_API const strand_schema *strand_waypoint_schema(void);
STRAND_API const strand_schema *strand_autopilot_schema(void);

STRAND_API strand_status strand_autopilot_add(strand_world *world, strand_id vehicle,
                                              const strand_autopilot_def *def, strand_error *error);

STRAND_END
#endif
