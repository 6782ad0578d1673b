/* Assists: what a real vehicle has and Chrono::Vehicle's files lack.
 *
 * Each can be switched off by itself. A number that is 0 is derived from the vehicle; the figures
 * in brackets are those that the HMMWV gets. docs/models/powertrain.md has the rules.
 */
#ifndef STRAND_ASSISTS_H
#define STRAND_ASSISTS_H

#include <strand/types.h>

STRAND_BEGIN

/* The values of a vehicle's input channel `selector`. */
typedef enum strand_selector {
    STRAND_SELECTOR_PARK = 0, /* neutral, with the brakes fully on */
    STRAND_SELECTOR_REVERSE,
    STRAND_SELECTOR_NEUTRAL,
    STRAND_SELECTOR_DRIVE,
    STRAND_SELECTOR_SECOND /* as DRIVE, but no higher than second gear */
} strand_selector;

typedef struct strand_assists_def {
    uint32_t size;

    /* Stops that hold a hanging wheel, beyond the travel of normal driving. */
    bool rebound_stop;
    double rebound_length; /* m: the damper's length at which the stop begins (0.45) */
    bool steering_stop;
    double steering_stop_deg; /* (45) */

    /* Shifts on engine speed, and up only if the turbine and the road speed suit the next gear.
     * Without it the gearbox shifts as its file says. */
    bool shift_logic;
    double upshift_rpm;   /* of the engine (2500) */
    double downshift_rpm; /* of the gearbox's input (900) */
    double turbine_share; /* of `upshift_rpm`, that the turbine must have reached: 0.9 */
    double second_speed;  /* m/s from which second gear is allowed (16 km/h) */
    double third_speed;   /* m/s (30 km/h) */
    double shift_lockout; /* s between shifts: 0.8 */

    /* Keeps the engine running: by its throttle behind a torque converter, and else by a clutch
     * that slips. */
    bool idle_governor;
    double idle_rpm;      /* (900) */
    double idle_throttle; /* the most that it gives: 0.3 */

    /* Eases the brake of each wheel that slips more than this. */
    bool abs;
    double abs_slip;

    /* Eases the throttle while a driven wheel slips more than this. */
    bool traction_control;
    double traction_slip;      /* on hard ground and obstacles */
    double traction_slip_soil; /* Soil needs slip to pull at all. */

    /* Lets the input `locks` hold the differentials shut. Without it they get their files' limit.
     */
    bool differential_locks;
    double lock_torque; /* N m at a wheel */

    /* Lets a tyre's force on hard ground act in the step that it belongs to. Without it the force
     * comes two steps late, as in Chrono::Vehicle, and wheels chatter at low speed as they do
     * there.
     */
    bool steady_tires;
} strand_assists_def;

STRAND_API const strand_schema *strand_assists_schema(void);

STRAND_END
#endif
