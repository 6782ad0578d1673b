/* The settings of the drone and of its missions. */
#include "base/settings.h"
#include "drone/mission.h"

const char *const mission_labels[] = {"hold",     "go_to",    "orbit",  "follow", "frame",
                                      "low_pass", "backflip", "return", "land",   NULL};

#define DEF strand_mission_def
static const DEF mission_defaults = {.size = sizeof(DEF),
                                     .height = 8,
                                     .distance = 14,
                                     .speed = 10,
                                     .duration = 6,
                                     .gap = 1,
                                     .target_width = 2.2};

static const strand_setting mission_settings[] = {
    CHOICE_SETTING(kind, mission_labels, "what the drone does"),
    TEXT_SETTING(target, "the body that it goes by, and that the camera aims at"),
    TEXT_SETTING(second, "the other body to frame"),
    TEXT_SETTING(look_at, "a body for the camera to aim at instead"),
    VECTOR_SETTING(position, "m", -WORLD_REACH, WORLD_REACH,
                   "its place, counted from the target if there is one"),
    NUMBER_SETTING(height, "m", 0, 1000, "above that place, or above ground or sea if higher"),
    NUMBER_SETTING(distance, "m", 1, 5000, "of an orbit, of following, or the least of a frame"),
    NUMBER_SETTING(bearing_deg, "°", -360, 360, "to follow from: 0 behind, 90 on the right"),
    NUMBER_SETTING(speed, "m/s", 0.1, 60, "the most on its way, and round an orbit"),
    NUMBER_SETTING(duration, "s", 0, 600, "of a low pass"),
    NUMBER_SETTING(gap, "m", 0.3, 100, "between the rotors and the target's side in a low pass"),
    NUMBER_SETTING(target_width, "m", 0, 100, "for a low pass"),
    FLAG_SETTING(clockwise, "of an orbit; a low pass or a frame then has the target on its right"),
};
#undef DEF

#define DEF strand_drone_def
static const DEF drone_defaults = {
    .size = sizeof(DEF),
    .name = "drone",
    .mass = 2,
    .arm = 0.28,
    .legs = 0.16,
    .rotor_radius = 0.15,
    .rotor_thrust = 14,
    .rotor_lag = 0.04,
    .drag_area = 0.04,
    .max_speed = 20,
    .acceleration = 5,
    .climb_rate = 4,
    .clearance = 2,
    .look_ahead = 12,
    .capacity_wh = 80,
    .battery = 1,
    .return_at = 0.15,
    .land_at = 0.10,
    .shut_down_at = 0.08,
    .camera = {0.12, 0, -0.08},
    .view_deg = 50,
    .gimbal_pitch_deg = 20,
    .gimbal_roll_deg = 15,
};

static const strand_setting drone_settings[] = {
    TEXT_SETTING(name, "of its body and its channels"),
    VECTOR_SETTING(position, "m", -WORLD_REACH, WORLD_REACH,
                   "its start and first home; if z is too low it stands or floats there"),
    NUMBER_SETTING(heading_deg, "°", -360, 360, "counter-clockwise from +X"),
    GROUP_SETTING(mission, strand_mission_schema, "its first one"),
    NUMBER_SETTING(mass, "kg", 0.05, 200, "with battery and camera"),
    NUMBER_SETTING(arm, "m", 0.04, 3, "from the centre to a rotor's axis"),
    NUMBER_SETTING(legs, "m", 0.02, 1.5, "from the centre down to the feet"),
    NUMBER_SETTING(rotor_radius, "m", 0.02, 2, "of each rotor"),
    NUMBER_SETTING(rotor_thrust, "N", 0.1, 5000, "the most that one rotor gives"),
    NUMBER_SETTING(rotor_lag, "s", 0.005, 0.15, "time constant of a rotor's speed"),
    NUMBER_SETTING(drag_area, "m²", 0, 10, "drag coefficient times area"),
    NUMBER_SETTING(max_speed, "m/s", 0.5, 60, "over the ground"),
    NUMBER_SETTING(acceleration, "m/s²", 0.2, 15, "the limit of its setpoint"),
    NUMBER_SETTING(climb_rate, "m/s", 0.5, 15, "up and down"),
    NUMBER_SETTING(clearance, "m", 0.3, 200, "the least height over what lies ahead"),
    NUMBER_SETTING(look_ahead, "m", 0, 200, "how far ahead, unless its braking distance is longer"),
    NUMBER_SETTING(capacity_wh, "W h", 0.01, 1e5, "of the battery"),
    NUMBER_SETTING(battery, "", 0, 1, "the charge at the start"),
    NUMBER_SETTING(return_at, "", 0, 1, "the charge at which it flies home"),
    NUMBER_SETTING(land_at, "", 0, 1, "the charge at which it lands where it is"),
    NUMBER_SETTING(shut_down_at, "", 0, 1, "the charge at which its motors stop"),
    VECTOR_SETTING(camera, "m", -3, 3, "the gimbal's place in the drone's frame"),
    NUMBER_SETTING(view_deg, "°", 5, 150, "the camera's vertical field of view"),
    NUMBER_SETTING(gimbal_pitch_deg, "°", 0, 90, "the most pitch that the gimbal takes out"),
    NUMBER_SETTING(gimbal_roll_deg, "°", 0, 90, "the most roll that the gimbal takes out"),
};
#undef DEF

const strand_schema *strand_mission_schema(void)
{
    static const strand_schema schema = SCHEMA("mission", mission_defaults, mission_settings);
    return &schema;
}

const strand_schema *strand_drone_schema(void)
{
    static const strand_schema schema = SCHEMA("drone", drone_defaults, drone_settings);
    return &schema;
}
