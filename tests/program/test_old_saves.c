/* What users stored with a release opens, whole, in this one. */
#include "support/check.h"
#include "support/places.h"
#include "support/program.h"

#include "base/file.h"

static const char *const channels[] = {
    "time",           "car.x",         "car.y",         "car.z",      "boat.x",
    "canopy.z",       "pilot.x",       "drone.x",       "crate.z",    "anna.x",
    "car.engine_rpm", "car.fuel_used", "drone.battery", "wind.speed", "odometry.distance"};

TEST(a_file_of_the_first_format_loads_and_goes_on)
{
    Bytes then;
    assert_ok(file_read_text(source_path("tests/data/saves/version-1.csv"), SIZE_MAX, &then,
                             &test_error));
    const Outcome now =
        assert_done(STRAND("run", source_path("tests/data/saves/everything.lua"), "--load",
                           source_path("tests/data/saves/version-1.strand"), "--duration", "2",
                           "--rate", "0.5", "--csv", "-", "--events", "events"));
    for (size_t i = 0; i < COUNT_OF(channels); i++) {
        const double loaded = csv_number(then.data, 0, channels[i]);
        const double later = csv_number(then.data, 1, channels[i]);
        assert_near(csv_number(now.out, 0, channels[i]), loaded, 1e-12 * fabs(loaded));
        /* A later release may correct a law, and so go on a little differently. */
        assert_near(csv_number(now.out, 1, channels[i]), later, 0.1 * fabs(later - loaded) + 0.02);
    }
    assert_contains(scratch_read("events"),
                    "{\"time\": 3, \"event\": \"scene_start\", \"name\": \"second\"");
    free(then.data);
}

RUN_TESTS(CASE(a_file_of_the_first_format_loads_and_goes_on))
