#include "base/file.h"
#include "base/text.h"
#include "support/places.h"
#include "vehicle/garage.h"

static void expect(bool holds, const char *preset, bool soil, const char *what, double value)
{
    if (!holds) {
        print_error("%s on %s: %s is %g\n", preset, soil ? "soil" : "hard ground", what, value);
    }
}

#define EXPECT(value, low, high)                              \
    do {                                                      \
        const double found = (value);                         \
        const bool holds = found >= (low) && found <= (high); \
        expect(holds, preset, soil, #value, found);           \
        faults += !holds;                                     \
    } while (0)

static double run_to_speed(strand_world *world, double low, double high, double patience)
{
    const double start = strand_world_time(world);
    while ((get(world, "car.speed") < low || get(world, "car.speed") > high) &&
           strand_world_time(world) - start < patience) {
        run_for(world, 0.05);
    }
    return get(world, "car.speed");
}

static double mean_speed(strand_world *world, double seconds)
{
    const Vec3 before = motion_of(world, "car").center;
    run_for(world, seconds);
    return vec_distance(motion_of(world, "car").center, before) / seconds;
}

/* Runs until it has crept slower than `speed` for two spells on end. Returns the faster one. */
static double come_to_rest(strand_world *world, double speed, double patience)
{
    const double spell = 0.15;
    double earlier = INFINITY, later = INFINITY;
    for (int i = 0; i * spell < patience && greater(earlier, later) > speed; i++) {
        earlier = later;
        later = mean_speed(world, spell);
    }
    return greater(earlier, later);
}

/* Returns the number of faults, so that one run lists those of all presets. */
static int drive_round(const char *preset, bool soil)
{
    int faults = 0;
    strand_world *world = soil ? soil_world_create() : empty_world();
    const strand_vehicle_info *info = add_preset(world, preset);
    roll_car(world, 0.0, 0.02);
    EXPECT(come_to_rest(world, 0.01, 6.0), 0.0, 0.01);
    EXPECT(get(world, "car.hull_load"), 0.0, 0.0);
    EXPECT(get(world, "car.roll"), radians(-1.0), radians(1.0));

    set(world, "car.throttle", 1.0);
    set(world, "car.steering", 0.6);
    EXPECT(run_to_speed(world, 2.0, INFINITY, 6.0), 2.0, 3.0);
    set(world, "car.throttle", 0.1);
    run_for(world, 0.3);
    const double kinematic = tan(0.6 * info->steering_lock) / info->wheelbase;
    EXPECT(get(world, "car.yaw_rate") / get(world, "car.speed") / kinematic, 0.3, 2.0);
    EXPECT(get(world, "car.yaw"), 0.01, PI);

    set(world, "car.throttle", 0.0);
    set(world, "car.brake", 1.0);
    EXPECT(run_to_speed(world, -INFINITY, 0.05, 3.0), -0.5, 0.05);
    EXPECT(come_to_rest(world, 0.001, 10.0), 0.0, 0.001);
    strand_world_destroy(world);
    return faults;
}

/* The short form takes each preset on one of the two grounds, and the sanitized one a sample. */
TEST(every_preset_settles_drives_off_turns_left_stops_and_parks)
{
    int faults = 0;
    const strand_preset *preset = NULL;
    for (int32_t i = 0; (preset = strand_preset_list(i)) && preset->name; i++) {
        if (test_is_long()) {
            faults += drive_round(preset->name, false) + drive_round(preset->name, true);
        } else if (!test_is_sanitized() || i % 7 == 0) {
            faults += drive_round(preset->name, i % 2 == 0);
        }
    }
    assert_int_equal(faults, 0);
}

TEST(a_vehicle_is_left_out_for_the_reason_that_is_given)
{
    const strand_preset *preset = NULL;
    for (int32_t i = 0; (preset = strand_preset_list(i)); i++) {
        if (!preset->name) {
            strand_vehicle_def def = preset_def(NULL);
            def.file = preset->file;
            const char *report = NULL;
            const bool loads = check_vehicle(&def, &report) == STRAND_OK;
            assert_that(loads == (strstr(preset->about, "it loads") != NULL));
            if (strstr(preset->about, "needs the suspension")) {
                assert_contains(test_error.message, strrchr(preset->about, ' ') + 1);
            }
        }
    }
}

TEST(the_manual_lists_every_vehicle)
{
    Bytes manual;
    assert_ok(file_read_text(source_path("docs/vehicles.md"), 1 << 20, &manual, &test_error));
    const strand_preset *preset = NULL;
    for (int32_t i = 0; (preset = strand_preset_list(i)); i++) {
        char row[256];
        text_format(row, sizeof row, "| `%s` | %s |", preset->name ? preset->name : preset->file,
                    preset->about);
        if (!strstr(manual.data, row)) {
            check_failed(__FILE__, __LINE__, "docs/vehicles.md lacks %s", row);
        }
    }
    free(manual.data);
}

RUN_TESTS(CASE(every_preset_settles_drives_off_turns_left_stops_and_parks),
          CASE(a_vehicle_is_left_out_for_the_reason_that_is_given),
          CASE(the_manual_lists_every_vehicle))
