#include "drive/files.h"
#include "support/check.h"
#include "vehicle/drive/driveline.h"
#include "vehicle/drive/pedal_aids.h"
#include "vehicle/drive/shifting.h"

static const double KMH = 1 / 3.6;

static const EngineSpec *engine_from(const char *file)
{
    const EngineSpec *engine = engine_spec_read(open_component(file));
    assert_ok(component_status());
    return engine;
}

static const TransmissionSpec *transmission_from(const char *file)
{
    const TransmissionSpec *transmission = transmission_spec_read(open_component(file));
    assert_ok(component_status());
    return transmission;
}

static const EngineSpec *hmmwv_engine(void)
{
    return engine_from("hmmwv/powertrain/HMMWV_EngineShafts.json");
}

static const TransmissionSpec *hmmwv_transmission(void)
{
    return transmission_from("hmmwv/powertrain/HMMWV_AutomaticTransmissionShafts.json");
}

static ShiftPlan hmmwv_plan(void)
{
    ShiftPlan plan;
    shift_plan_make(&plan, strand_assists_schema()->defaults, hmmwv_engine(), hmmwv_transmission(),
                    0.2 * 0.467);
    return plan;
}

TEST(a_shaft_engine_throttles_its_map_and_keeps_its_losses)
{
    const EngineSpec *engine = hmmwv_engine();
    assert_near(engine_torque(engine, 2000 * RPM, 1), 728 - 70, 1e-9);
    assert_near(engine_torque(engine, 1000 * RPM, 0.5), 0.5 * 579 - 50, 1e-9);
    assert_near(engine_torque(engine, 5000 * RPM, 1), -400 - 90, 1e-9);
    assert_near(engine_top_speed(engine) / RPM, 2599, 2);
}

TEST(a_simple_engine_is_limited_by_torque_then_power_then_speed)
{
    const EngineSpec *engine = engine_from("gator/json/Gator_EngineSimple.json");
    assert_near(engine_torque(engine, 50, 0.5), 100, 1e-9);
    assert_near(engine_torque(engine, 280, 1) * 280, 14000, 1e-9);
    assert_near(engine_torque(engine, 360, 1), 0, 0);
}

TEST(a_map_engine_blends_its_two_maps)
{
    const EngineSpec *engine = engine_from("sedan/powertrain/Sedan_EngineSimpleMap.json");
    assert_near(engine_torque(engine, 3000 * RPM, 0.25), 0.25 * 370 - 0.75 * 15, 1e-9);
    assert_near(engine_torque(engine, 9000 * RPM, 0), -100, 1e-9);
}

TEST(fuel_is_that_of_a_diesel_under_load_and_none_on_the_overrun)
{
    const EngineSpec *engine = hmmwv_engine();
    const double speed = 1600 * RPM;
    const double torque = engine_torque(engine, speed, 1);
    const double grams_per_kwh = engine_fuel_flow(engine, speed, torque) / (torque * speed) * 3.6e9;
    assert_between(grams_per_kwh, 210, 260);
    assert_near(engine_fuel_flow(engine, speed, engine_torque(engine, speed, 0)), 0, 0);
}

TEST(the_converter_multiplies_torque_at_stall_and_never_makes_power)
{
    const Converter *converter = &hmmwv_transmission()->converter;
    assert_near(converter_torques(converter, 150, 0).pump, -100, 1e-9);
    assert_near(converter_torques(converter, 150, 0).turbine, 200, 1e-9);
    assert_near(converter_torques(converter, 160, 200).pump, 100, 1e-9);
    for (int turbine = -100; turbine < 500; turbine += 5) {
        const ConverterTorques torques = converter_torques(converter, 200, turbine);
        assert_that(200 * torques.pump + turbine * torques.turbine <= 1e-9);
    }
}

TEST(the_files_own_shifting_follows_the_gearbox_input)
{
    const TransmissionSpec *shafts = hmmwv_transmission();
    assert_that(transmission_next_gear(shafts, 1, 2510 * RPM, 1.1) == 2);
    assert_that(transmission_next_gear(shafts, 1, 2510 * RPM, 0.9) == 1);
    assert_that(transmission_next_gear(shafts, 3, 2510 * RPM, 1.1) == 3);
    assert_that(transmission_next_gear(shafts, 3, 1190 * RPM, 1.1) == 2);

    const TransmissionSpec *map =
        transmission_from("sedan/powertrain/Sedan_AutomaticTransmissionSimpleMap.json");
    assert_that(transmission_next_gear(map, 1, 4010 * RPM, 0) == 2);
    assert_that(transmission_next_gear(map, 2, 4010 * RPM, 0) == 2);
    assert_that(transmission_next_gear(map, 5, 1790 * RPM, 0) == 4);
}

TEST(the_hmmwv_may_shift_up_from_16_and_30_kmh)
{
    const ShiftPlan plan = hmmwv_plan();
    assert_near(plan.points[1].road_speed / KMH, 16, 0.05);
    assert_near(plan.points[2].road_speed / KMH, 30, 0.05);
    assert_near(plan.points[1].turbine / RPM, 0.9 * 2500, 1e-6);
}

TEST(each_rule_alone_holds_back_an_upshift)
{
    const ShiftPlan plan = hmmwv_plan();
    const ShiftSituation ready = {.gear = 1,
                                  .highest = 3,
                                  .engine_speed = 2550 * RPM,
                                  .input_speed = 2300 * RPM,
                                  .ground_speed = 14.8 * KMH,
                                  .wheel_speed = 16.2 * KMH,
                                  .resistance = 500,
                                  .since_shift = 0.81};
    assert_that(shift_plan_next_gear(&plan, &ready) == 2);

    ShiftSituation held[] = {ready, ready, ready, ready, ready, ready, ready};
    held[0].engine_speed = 2450 * RPM;
    held[1].input_speed = 2200 * RPM; /* dug in, with the converter slipping */
    held[2].ground_speed = 13 * KMH;  /* wheels spinning */
    held[3].since_shift = 0.79;
    held[4].highest = 1;
    held[5].resistance = 2000;
    held[6].wheel_speed = 15.8 * KMH;
    for (size_t i = 0; i < COUNT_OF(held); i++) {
        assert_that(shift_plan_next_gear(&plan, &held[i]) == 1);
    }
}

TEST(the_earliest_upshift_lands_well_above_the_downshift)
{
    const ShiftPlan plan = hmmwv_plan();
    for (int gear = 1; gear < 3; gear++) {
        assert_that(0.5 * plan.points[gear].turbine > 1.2 * plan.points[gear + 1].down);
    }
}

TEST(a_wide_open_throttle_kicks_down)
{
    const ShiftPlan plan = hmmwv_plan();
    ShiftSituation now = {.gear = 3,
                          .highest = 3,
                          .input_speed = 1000 * RPM,
                          .ground_speed = 26 * KMH,
                          .throttle = 0.5,
                          .since_shift = 5};
    assert_that(shift_plan_next_gear(&plan, &now) == 3);
    now.throttle = 1;
    assert_that(shift_plan_next_gear(&plan, &now) == 2);
}

TEST(selector_2_waits_until_the_engine_can_take_second_gear)
{
    const ShiftPlan plan = hmmwv_plan();
    ShiftSituation now = {.gear = 3, .highest = 2, .input_speed = 2000 * RPM, .since_shift = 5};
    assert_that(shift_plan_next_gear(&plan, &now) == 3);
    now.input_speed = 1250 * RPM;
    assert_that(shift_plan_next_gear(&plan, &now) == 2);
}

TEST(a_torsen_differential_favours_the_slower_wheel)
{
    assert_near(torsen_left_share(2, 10, 10.2), 0.5, 1e-12);
    assert_near(torsen_left_share(2, 10, 10.375), 0.6, 1e-12);
    assert_near(torsen_left_share(2, 10, 20), 2.0 / 3, 1e-12);
    assert_near(torsen_left_share(2, -20, -10), 1.0 / 3, 1e-12);
}

TEST(the_pedal_aids_leave_normal_driving_alone)
{
    const strand_assists_def *assists = strand_assists_schema()->defaults;
    assert_near(idle_throttle(901, 900, 0.3), 0, 0);
    assert_near(idle_throttle(0, 900, 0.3), 0.3, 0);
    assert_near(abs_share((Rolling){15, 14}, 0.1, 0.5), 1, 0);
    assert_near(abs_share((Rolling){0.3, 0}, 0.1, 0.5), 1, 0);
    assert_near(abs_share((Rolling){-15, 0}, 0.1, 0.5), 0, 0);
    assert_near(traction_share(assists, (Rolling){10, 11}, 1, 0), 1, 0);
    assert_near(traction_share(assists, (Rolling){3, 5}, 1, 1), 1, 0);
    assert_between(traction_share(assists, (Rolling){-3, -9}, -1, 0), 0, 0.2);
}

TEST(a_gearbox_that_cannot_work_is_refused_with_the_cause)
{
#define GEARBOX(ratios, points)                                                                  \
    open_text("{\"Type\": \"Transmission\", \"Template\": \"AutomaticTransmissionSimpleMap\",\n" \
              "\"Gear Box\": {\"Reverse Gear Ratio\": -0.2,\n\"Forward Gear Ratios\": " ratios   \
              ",\n\"Shift Points Map RPM\": " points "}}")
    assert_that(transmission_spec_read(GEARBOX("[0.2, 0.4]", "[[0, 3000], [1000, 3000]]")));
    assert_that(!transmission_spec_read(GEARBOX("[4, 2]", "[[0, 3000], [1000, 3000]]")));
    assert_bad_input(component_status(), "must rise");
    assert_contains(test_error.message, "component.json:3");
    assert_that(!transmission_spec_read(GEARBOX("[]", "[]")));
    assert_bad_input(component_status(), "from 1 to");
    assert_that(!transmission_spec_read(GEARBOX("[0.2, 0.4]", "[[0, 3000]]")));
    assert_bad_input(component_status(), "each of the 2");
    assert_that(!transmission_spec_read(GEARBOX("[0.2]", "[[3000, 1000]]")));
    assert_bad_input(component_status(), "up above down");
}

RUN_TESTS(CASE(a_shaft_engine_throttles_its_map_and_keeps_its_losses),
          CASE(a_simple_engine_is_limited_by_torque_then_power_then_speed),
          CASE(a_map_engine_blends_its_two_maps),
          CASE(fuel_is_that_of_a_diesel_under_load_and_none_on_the_overrun),
          CASE(the_converter_multiplies_torque_at_stall_and_never_makes_power),
          CASE(the_files_own_shifting_follows_the_gearbox_input),
          CASE(the_hmmwv_may_shift_up_from_16_and_30_kmh),
          CASE(each_rule_alone_holds_back_an_upshift),
          CASE(the_earliest_upshift_lands_well_above_the_downshift),
          CASE(a_wide_open_throttle_kicks_down),
          CASE(selector_2_waits_until_the_engine_can_take_second_gear),
          CASE(a_torsen_differential_favours_the_slower_wheel),
          CASE(the_pedal_aids_leave_normal_driving_alone),
          CASE(a_gearbox_that_cannot_work_is_refused_with_the_cause))
