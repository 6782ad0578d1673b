#include "island_run.h"

#include <strand/ground.h>
#include <strand/obstacle.h>
#include <strand/parasail.h>

enum { SELECTOR_2 = 4, GUARD_STOPPING = 2, CANOPY_ON_SAND = 1 };
static const double kmh = 1 / 3.6;

/* What is seen of a run. */
typedef struct Log {
    uint64_t cursor;
    double stop_speed;  /* m/s at the emergency stop */
    double throw_x;     /* of the car at the long throw */
    double last_shift;  /* s */
    double last_change; /* gears: up or down */
    double gear;
    double afloat; /* s */
    double worst_wellbeing;
    double nearest_rock; /* m from the car's side, at least */
    bool runner_crossed;
    bool flew;
} Log;

static bool during(strand_scenario *scenario, const char *scene)
{
    return scene_of(scenario, scene).phase == STRAND_SCENE_RUNNING;
}

static void hear(strand_scenario *scenario, Log *log, const strand_event *event)
{
    strand_world *world = strand_scenario_world(scenario);
    if (strcmp(event->type, "emergency_stop") == 0) {
        log->stop_speed = event->value;
    } else if (strcmp(event->type, "long_throw") == 0) {
        log->throw_x = get(world, "car.x");
    } else if (strcmp(event->type, "landing") == 0 && during(scenario, "jump")) {
        log->flew = true;
    } else if (strcmp(event->type, "shift") == 0) {
        /* Hunting is a shift that is taken back within a few lockouts. */
        const double change = event->value - log->gear;
        assert_that(!during(scenario, "dune") || change * log->last_change > 0 ||
                    event->time - log->last_shift > 3);
        log->last_shift = event->time;
        log->last_change = change;
        log->gear = event->value;
    }
    assert_string_not_equal(event->type, "reversing");
}

static void watch_rocks(const strand_world *world, Log *log)
{
    const double half_width = 1.1;
    const Vec3 car = vec3(get(world, "car.x"), get(world, "car.y"), 0);
    const strand_prop_def *rock = NULL;
    for (int i = 0; (rock = strand_prop_list(world, i)) && rock->kind != STRAND_PROP_GRASS; i++) {
        if (rock->kind == STRAND_PROP_ROCK && rock->dimensions.x > 1) {
            const double away = vec_distance(car, vec_flat(rock->position));
            log->nearest_rock =
                lesser(log->nearest_rock, away - 0.5 * rock->dimensions.x - half_width);
        }
    }
}

static void watch_course(strand_scenario *scenario, void *context)
{
    Log *log = context;
    strand_world *world = strand_scenario_world(scenario);
    for (const strand_event *event; (event = strand_event_next(world, &log->cursor));) {
        hear(scenario, log, event);
    }
    if (strand_world_steps(world) % 50 == 0) {
        watch_rocks(world, log);
    }
    assert_that(get(world, "car.selector") != SELECTOR_2 || during(scenario, "dune"));
    if (get(world, "car.guard") == GUARD_STOPPING) {
        assert_between(get(world, "car.engine_rpm"), 600, 9000);
        assert_that(get(world, "car.speed") < 2 || get(world, "car.wheel0.spin") > 0);
        log->runner_crossed |= get(world, "runner.y") > get(world, "car.y");
    }
    log->afloat += during(scenario, "swim") ? 0.02 * get(world, "car.afloat") : 0;
    log->worst_wellbeing = fmax(log->worst_wellbeing, strand_get(world, "pilot.wellbeing"));
}

static Log drive_the_course(strand_scenario *scenario)
{
    Log log = {.gear = 1, .nearest_rock = INFINITY};
    island_play(scenario, 600, watch_course, &log);
    assert_went_as_staged(scenario);
    assert_near(get(strand_scenario_world(scenario), "car.z"), -4.5 + 0.55, 0.15);
    assert_between(scene_of(scenario, "sinking").end, 240, 330);
    assert_between(log.nearest_rock, 0.3, 2.5);
    assert_near(log.stop_speed, 55 * kmh, 2.5 * kmh);
    assert_between(log.afloat, 8, 60);
    assert_true(log.flew && log.runner_crossed);
    return log;
}

static void assert_programme(strand_scenario *scenario)
{
    const Log log = drive_the_course(scenario);
    strand_world *world = strand_scenario_world(scenario);
    const strand_scene_info *scene = NULL;
    for (int i = 0; (scene = strand_scenario_scene(scenario, i)); i++) {
        assert_that(scene->runs > 0);
    }
    assert_between(strand_world_time(world), 8 * 60, 10 * 60);
    assert_near(log.throw_x - get(world, "runner.x"), 90, 3);
    assert_near(get(world, "canopy.state"), CANOPY_ON_SAND, 0);
    strand_ground_point landed;
    assert_ok(strand_ground_sample(world, get(world, "canopy.x"), get(world, "canopy.y"), false,
                                   &landed, &test_error));
    assert_int_equal(landed.surface, STRAND_SURFACE_DRY_SAND);
    assert_between(log.worst_wellbeing, 0, STRAND_WELLBEING_CALL_THE_AMBULANCE);
    assert_near(scene_of(scenario, "moonrise").start - scene_of(scenario, "dusk").start, 78, 1e-6);
    assert_near(scene_of(scenario, "beach_run").start - scene_of(scenario, "dusk").start, 100,
                1e-6);
    assert_between(scene_of(scenario, "surf").end, 0, scene_of(scenario, "dusk").start);
    assert_between(scene_of(scenario, "low_pass").end, 0, scene_of(scenario, "drone_down").start);
    assert_near(get(world, "drone.on_water"), 1, 0);
    assert_near(get(world, "drone.battery"), 0.08, 0.002);
}

TEST(the_programme_plays_as_staged)
{
    strand_scenario *scenario = ISLAND("countdown=0");
    if (test_is_sanitized()) {
        run_for(strand_scenario_world(scenario), 4);
        assert_between(get(strand_scenario_world(scenario), "car.speed"), 2, 10);
    } else {
        assert_programme(scenario);
    }
    strand_scenario_destroy(scenario);
}

TEST(a_countdown_holds_the_car_the_battery_and_the_scenes_on_one_clock)
{
    if (test_is_sanitized()) {
        skip();
    }
    strand_scenario *scenario = ISLAND("countdown=3");
    strand_world *world = strand_scenario_world(scenario);
    const double x = get(world, "car.x");
    const double battery = get(world, "drone.battery");
    run_for(world, 2.9);
    assert_near(get(world, "car.x"), x, 0.05);
    assert_near(get(world, "drone.battery"), battery, 1e-5);
    assert_int_equal(scene_of(scenario, "sandbank").runs, 0);
    run_for(world, 3);
    assert_near(scene_of(scenario, "sandbank").start, 3, 1e-6);
    assert_between(get(world, "car.x") - x, 2, 30);
    assert_between(battery - get(world, "drone.battery"), 1e-3, 0.02);
    strand_scenario_destroy(scenario);
}

TEST(the_course_ends_on_the_bottom_from_another_start_and_on_other_sand)
{
    static const char *const changes[] = {"start_east=0.5",
                                          "start_east=-0.5",
                                          "start_north=0.5",
                                          "start_north=-0.5",
                                          "start_turn_deg=3",
                                          "start_turn_deg=-3",
                                          "ground.island.kphi_scale=1.1",
                                          "ground.island.kphi_scale=0.9"};
    if (!test_is_long()) {
        skip();
    }
    for (size_t i = 0; i < COUNT_OF(changes) + 2; i++) {
        /* The last two have every change of one sign at once. */
        strand_scenario *scenario =
            i < COUNT_OF(changes) ? ISLAND("programme=false", changes[i])
                                  : ISLAND("programme=false", changes[i % 2], changes[2 + i % 2],
                                           changes[4 + i % 2], changes[6 + i % 2]);
        drive_the_course(scenario);
        strand_scenario_destroy(scenario);
    }
}

RUN_TESTS(CASE(the_programme_plays_as_staged),
          CASE(a_countdown_holds_the_car_the_battery_and_the_scenes_on_one_clock),
          CASE(the_course_ends_on_the_bottom_from_another_start_and_on_other_sand))
