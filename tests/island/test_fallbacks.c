/* Each test breaks what scenes wait for. They must fall back, and the run must still end. */
#include "island_run.h"

static const double patience = 1800; /* s */

/* Holds an input against the scenes, which set it too. */
typedef struct Fault {
    const char *input;
    double value;
} Fault;

static void sabotage(strand_scenario *scenario, void *context)
{
    for (const Fault *fault = context; fault->input; fault++) {
        set(strand_scenario_world(scenario), fault->input, fault->value);
    }
}

static void assert_fall_back(strand_scenario *scenario, Fault *faults, const char *const *scenes)
{
    sabotage(scenario, faults);
    island_play(scenario, patience, sabotage, faults);
    for (; *scenes; scenes++) {
        if (!scene_of(scenario, *scenes).fell_back) {
            check_failed(__FILE__, __LINE__, "the scene %s did not fall back", *scenes);
        }
    }
}

#define SCENES(...)       \
    (const char *const[]) \
    {                     \
        __VA_ARGS__, NULL \
    }

TEST(with_a_stuck_car)
{
    Fault faults[] = {{"car.autopilot", 0}, {0}};
    if (test_is_sanitized()) {
        skip();
    }
    strand_scenario *scenario = ISLAND(test_is_long() ? "battery_drain=0.5" : "duration=47");
    if (test_is_long()) {
        assert_fall_back(scenario, faults,
                         SCENES("cobbles", "washboard", "jump", "backflip", "dune", "beach", "swim",
                                "jetty", "sinking", "parasail"));
    } else {
        assert_fall_back(scenario, faults, SCENES("cobbles"));
    }
    strand_scenario_destroy(scenario);
}

TEST(with_a_grounded_drone)
{
    if (!test_is_long()) {
        skip();
    }
    strand_scenario *scenario = ISLAND("battery_drain=100");
    assert_fall_back(scenario, (Fault[]){{0}},
                     SCENES("backflip", "drone_lap", "dusk", "pufferfish_again"));
    assert_near(scene_of(scenario, "dusk").start - scene_of(scenario, "sinking").start, 135, 1e-6);
    strand_scenario_destroy(scenario);
}

TEST(with_no_wind_and_a_drone_that_flies_off_for_good)
{
    if (!test_is_long()) {
        skip();
    }
    strand_scenario *scenario = ISLAND("battery_drain=0", "breeze=0", "wind.speed=0");
    assert_fall_back(scenario, (Fault[]){{"drone.home_x", 400}, {0}},
                     SCENES("low_pass", "drone_return", "drone_down"));
    assert_near(scene_of(scenario, "drone_return").start - scene_of(scenario, "dusk").start, 240,
                1e-6);
    strand_scenario_destroy(scenario);
}

TEST(with_a_boat_that_nobody_steers)
{
    if (!test_is_long()) {
        skip();
    }
    strand_scenario *scenario = ISLAND("battery_drain=1");
    assert_fall_back(scenario, (Fault[]){{"boat.autopilot", 0}, {"boat.throttle", 0}, {0}},
                     SCENES("surf", "kite"));
    strand_scenario_destroy(scenario);
}

RUN_TESTS(CASE(with_a_stuck_car), CASE(with_a_grounded_drone),
          CASE(with_no_wind_and_a_drone_that_flies_off_for_good),
          CASE(with_a_boat_that_nobody_steers))
