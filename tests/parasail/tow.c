#include "tow.h"

TowPlan tow_plan(void)
{
    TowPlan plan = {0};
    strand_defaults(strand_wind_schema(), &plan.wind, sizeof plan.wind);
    strand_defaults(strand_racetrack_schema(), &plan.racetrack, sizeof plan.racetrack);
    strand_defaults(strand_boat_schema(), &plan.boat, sizeof plan.boat);
    strand_defaults(strand_parasail_schema(), &plan.parasail, sizeof plan.parasail);
    plan.wind.speed = plan.wind.shear = plan.wind.gusts = 0.0;
    plan.racetrack.center = vec3(0, -220, 0);
    plan.boat.position = vec3(0, -300, 0);
    plan.boat.beach = vec3(0, 30, 0);
    return plan;
}

TowPlan kite_plan(double wind_speed)
{
    TowPlan plan = tow_plan();
    plan.wind.speed = wind_speed;
    plan.wind.from_deg = plan.boat.heading_deg = 90.0;
    plan.boat.position = vec3(0, 8, 0);
    plan.boat.autopilot = false;
    plan.parasail.start = STRAND_PARASAIL_AS_IT_IS;
    return plan;
}

strand_world *boat_create(TowPlan plan)
{
    strand_world *world = seaside_create(plan.swell, &plan.wind, plan.step);
    plan.boat.racetrack = plan.laps ? &plan.racetrack : NULL;
    assert_ok(strand_boat_add(world, &plan.boat, NULL, &test_error));
    return world;
}

strand_world *tow_create(TowPlan plan)
{
    strand_world *world = boat_create(plan);
    assert_ok(strand_parasail_add(world, &plan.parasail, NULL, &test_error));
    return world;
}

void ramp(strand_world *world, const char *channel, double to, double seconds, Range *ranges,
          size_t count)
{
    const double from = get(world, channel);
    const int stairs = (int)(10.0 * seconds);
    for (int i = 1; i <= stairs; i++) {
        set(world, channel, i == stairs ? to : lerp(from, to, (double)i / stairs));
        run_watching(world, 0.1, ranges, count);
    }
}
