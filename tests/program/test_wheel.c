/* `strand wheel`. */
#include "support/check.h"
#include "support/places.h"
#include "support/program.h"

TEST(a_sweep_gives_a_table_and_a_plot)
{
    const Outcome outcome =
        assert_done(STRAND("wheel", "--soil", "dry_sand", "--friction-deg", "35", "--cohesion", "0",
                           "--load", "4000", "--slips", "-0.3,0.2,0.9", "--plot", "wheel.svg"));
    assert_int_equal(count_lines(outcome.out), 4);
    assert_near(csv_number(outcome.out, 1, "slip"), 0.2, 0);
    assert_that(csv_number(outcome.out, 0, "torque") < 0 &&
                csv_number(outcome.out, 0, "sinkage") > 0);
    assert_within_percent(csv_number(outcome.out, 2, "drawbar_pull"), 4000 * tan(radians(35)), 5.0);
    assert_contains(scratch_read("wheel.svg"), "Drawbar pull, N");
}

TEST(bad_input_leaves_an_earlier_table_alone)
{
    const char *table = scratch_text("kept.csv", "kept");
    assert_exit(STRAND("wheel", "--csv", table, "--soil", "mud"), 2, "dune, beach");
    assert_exit(STRAND("wheel", "--csv", table, "--soil", "custom", "--kphi", "1e6"), 2,
                "kc: is missing");
    assert_exit(STRAND("wheel", "--csv", table, "--slips", "20"), 2, "--slips");
    assert_exit(STRAND("wheel", "--csv", table, "--load", "1e6", "--grid", "0.1"), 2,
                "to its axle");
    assert_exit(STRAND("wheel", "--csv", table, "--plot", "wheel.png"), 2, "must end in .svg");
    assert_string_equal(scratch_read("kept.csv"), "kept");
}

RUN_TESTS(CASE(a_sweep_gives_a_table_and_a_plot), CASE(bad_input_leaves_an_earlier_table_alone))
