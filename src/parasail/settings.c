/* The settings of the racetrack, the boat and the parasail. */
#include "base/settings.h"

#include <strand/parasail.h>

#define DEF strand_racetrack_def
static const DEF racetrack_defaults = {
    .size = sizeof(DEF), .straight = 300, .radius = 80, .weave = 4, .weave_length = 150};

static const strand_setting racetrack_settings[] = {
    VECTOR_SETTING(center, "m", -WORLD_REACH, WORLD_REACH, "its middle"),
    NUMBER_SETTING(heading_deg, "°", -360, 360, "direction of the first straight"),
    NUMBER_SETTING(straight, "m", 0, 1e5, "length of each straight"),
    NUMBER_SETTING(radius, "m", 10, 1e4, "of the turns; more than the line is long"),
    NUMBER_SETTING(weave, "m", 0, 50, "how far the S-curves leave the straights"),
    NUMBER_SETTING(weave_length, "m", 20, 1e4, "length of one whole S"),
    NUMBER_SETTING(start, "m", 0, 1e6, "where the boat starts, along the lap"),
    FLAG_SETTING(clockwise, "whether it turns to the right"),
};
#undef DEF

#define DEF strand_boat_def
static const DEF boat_defaults = {
    .size = sizeof(DEF),
    .name = "boat",
    .autopilot = true,
    .cut_duration = 0.8,
    .cut_interval = 25,
    .mass = 1500,
    .length = 6.5,
    .beam = 2.4,
    .draft = 0.3,
    .freeboard = 0.7,
    .tow_post = {-0.5, 0, 1.2},
    .thrust = 9000,
    .drag = 20,
    .cross_drag = 2000,
    .rudder = 120,
    .friction = 0.6,
};

static const strand_setting boat_settings[] = {
    TEXT_SETTING(name, "of its body and its channels"),
    GROUP_SETTING(racetrack, strand_racetrack_schema, "the laps that the helm runs"),
    VECTOR_SETTING(position, "m", -WORLD_REACH, WORLD_REACH, "its start without a racetrack"),
    NUMBER_SETTING(heading_deg, "°", -360, 360, "its heading without a racetrack"),
    NUMBER_SETTING(speed, "m/s", 0, 50, "at the start, and the helm's while nothing is towed"),
    FLAG_SETTING(autopilot, "whether the helm drives at the start"),
    FLAG_SETTING(cuts, "whether the helm cuts the throttle on straights"),
    NUMBER_SETTING(cut_duration, "s", 0, 10, "of a throttle cut"),
    NUMBER_SETTING(cut_interval, "s", 5, 3600, "least time from one cut to the next"),
    VECTOR_SETTING(beach, "m", -WORLD_REACH, WORLD_REACH, "where the beach run goes"),
    NUMBER_SETTING(mass, "kg", 100, 1e5, "with engine and crew"),
    NUMBER_SETTING(length, "m", 2, 40, "of the hull"),
    NUMBER_SETTING(beam, "m", 1, 12, "of the hull"),
    NUMBER_SETTING(draft, "m", 0.1, 3, "depth of the bottom at rest"),
    NUMBER_SETTING(freeboard, "m", 0.1, 5, "height of the deck at rest"),
    VECTOR_SETTING(tow_post, "m", -20, 20, "where the line is made fast, in the boat's frame"),
    NUMBER_SETTING(thrust, "N", 1, 1e6, "at full throttle"),
    NUMBER_SETTING(drag, "N s²/m²", 0.1, 1e4, "along the hull"),
    NUMBER_SETTING(cross_drag, "N s²/m²", 1, 1e6, "across the hull"),
    NUMBER_SETTING(rudder, "N m s²/m²", 1, 1e5, "yaw torque at full lock over the flow squared"),
    NUMBER_SETTING(friction, "", 0, 2, "of the hull on the ground"),
};
#undef DEF

#define DEF strand_parasail_def
static const DEF parasail_defaults = {
    .size = sizeof(DEF),
    .name = "canopy",
    .line_name = "line",
    .pilot_name = "pilot",
    .height = 32,
    .line_length = 58,
    .links = 10,
    .line_density = 0.1,
    .line_diameter = 0.012,
    .mass = 95,
    .area = 27,
    .lift = 0.75,
    .drag = 0.45,
    .suspension = 9,
    .pilot_mass = 80,
    .pilot_body_mass = 5,
    .hang = 1.0,
    .legs = 0.95,
    .harness_damping = 60,
    .pilot_drag_area = 0.5,
};

static const char *const start_labels[] = {"cruise", "as_it_is", NULL};

static const strand_setting parasail_settings[] = {
    TEXT_SETTING(name, "of the canopy's body and channels"),
    TEXT_SETTING(line_name, "of the line's bodies and channels"),
    TEXT_SETTING(pilot_name, "of the pilot's body and channels"),
    TEXT_SETTING(boat, "the boat that tows it; the first one if left out"),
    CHOICE_SETTING(start, start_labels,
                   "whether the boat takes the cruise's speed or keeps its own"),
    NUMBER_SETTING(height, "m", 3, 500, "of the yoke above the sea, which the helm holds"),
    NUMBER_SETTING(line_length, "m", 5, 600, "from the tow post to the yoke"),
    INTEGER_SETTING(links, "", 1, STRAND_MOST_LINKS, "rigid pieces of the line"),
    NUMBER_SETTING(line_density, "kg/m", 0.01, 5, "of the line"),
    NUMBER_SETTING(line_diameter, "m", 0.001, 0.1, "of the line"),
    NUMBER_SETTING(line_stiffness, "N", 0, 1e9, "tension over strain; 0 for no stretch"),
    NUMBER_SETTING(line_drag, "", 0, 3, "coefficient of air drag across the line; a rope has 1.2"),
    NUMBER_SETTING(mass, "kg", 20, 1000, "of the canopy's body: cloth and passenger"),
    NUMBER_SETTING(area, "m²", 2, 200, "of the canopy"),
    NUMBER_SETTING(lift, "", 0.1, 2, "the canopy's lift coefficient in trim"),
    NUMBER_SETTING(drag, "", 0.05, 2, "the canopy's drag coefficient"),
    NUMBER_SETTING(suspension, "m", 4, 30, "from the hips up to where the air acts"),
    NUMBER_SETTING(pilot_mass, "kg", 20, 300, "of the person whose motion the pilot's body has"),
    NUMBER_SETTING(pilot_body_mass, "kg", 1, 300, "of the pilot's body"),
    NUMBER_SETTING(hang, "m", 0.3, 2, "from the yoke down to the hips"),
    NUMBER_SETTING(legs, "m", 0.5, 1.3, "from the hips down to the soles"),
    NUMBER_SETTING(harness_damping, "N m s/rad", 0, 300, "of the person's swing"),
    NUMBER_SETTING(pilot_drag_area, "m²", 0, 3, "of the person in the air"),
};
#undef DEF

const strand_schema *strand_racetrack_schema(void)
{
    static const strand_schema schema = SCHEMA("racetrack", racetrack_defaults, racetrack_settings);
    return &schema;
}

const strand_schema *strand_boat_schema(void)
{
    static const strand_schema schema = SCHEMA("boat", boat_defaults, boat_settings);
    return &schema;
}

const strand_schema *strand_parasail_schema(void)
{
    static const strand_schema schema = SCHEMA("parasail", parasail_defaults, parasail_settings);
    return &schema;
}
