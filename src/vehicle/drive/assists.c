#include "base/settings.h"

#include <strand/assists.h>

static const strand_assists_def defaults = {.size = sizeof defaults,
                                            .rebound_stop = true,
                                            .steering_stop = true,
                                            .shift_logic = true,
                                            .turbine_share = 0.9,
                                            .shift_lockout = 0.8,
                                            .idle_governor = true,
                                            .idle_throttle = 0.3,
                                            .abs = true,
                                            .abs_slip = 0.1,
                                            .traction_control = true,
                                            .traction_slip = 0.15,
                                            .traction_slip_soil = 0.5,
                                            .differential_locks = true,
                                            .steady_tires = true};

#define DEF strand_assists_def
static const strand_setting settings[] = {
    FLAG_SETTING(rebound_stop, "whether a stop holds a hanging wheel"),
    NUMBER_SETTING(rebound_length, "m", 0, 10,
                   "the damper's length at which it begins; 0 derives it"),
    FLAG_SETTING(steering_stop, "whether a stop keeps the steering from flipping over"),
    NUMBER_SETTING(steering_stop_deg, "°", 0, 89,
                   "the wheel's angle at which it begins; 0 derives it"),
    FLAG_SETTING(shift_logic,
                 "shift on engine, turbine and road speed instead of as the file says"),
    NUMBER_SETTING(upshift_rpm, "rpm", 0, 1e5, "of the engine; 0 derives it"),
    NUMBER_SETTING(downshift_rpm, "rpm", 0, 1e5, "of the gearbox's input; 0 derives it"),
    NUMBER_SETTING(turbine_share, "", 0, 1, "of upshift_rpm, that the turbine must have reached"),
    NUMBER_SETTING(second_speed, "m/s", 0, 200, "from which second gear is allowed; 0 derives it"),
    NUMBER_SETTING(third_speed, "m/s", 0, 200, "from which third gear is allowed; 0 derives it"),
    NUMBER_SETTING(shift_lockout, "s", 0, 60, "the least time between two shifts"),
    FLAG_SETTING(idle_governor, "whether the engine is kept running at low speed"),
    NUMBER_SETTING(idle_rpm, "rpm", 0, 1e5, "below which the governor opens; 0 derives it"),
    NUMBER_SETTING(idle_throttle, "", 0, 1, "the most that the governor gives"),
    FLAG_SETTING(abs, "whether each brake is eased before its wheel locks"),
    NUMBER_SETTING(abs_slip, "", 0, 1, "from which a brake is eased"),
    FLAG_SETTING(traction_control, "whether the throttle is eased while a driven wheel spins"),
    NUMBER_SETTING(traction_slip, "", 0, 1, "from which it is eased on hard ground"),
    NUMBER_SETTING(traction_slip_soil, "", 0, 1, "from which it is eased on soil"),
    FLAG_SETTING(differential_locks, "whether the input `locks` really holds the differentials"),
    NUMBER_SETTING(lock_torque, "N m", 0, 1e8, "that a lock holds at a wheel; 0 derives it"),
    FLAG_SETTING(steady_tires,
                 "whether tyre forces act at once, instead of two steps late as in Chrono"),
};

const strand_schema *strand_assists_schema(void)
{
    static const strand_schema schema = SCHEMA("assist", defaults, settings);
    return &schema;
}
