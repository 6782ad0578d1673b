/* `strand wheel`, and the plots that it draws. */
#include "base/file.h"
#include "cli/cli.h"
#include "plot/plot.h"
#include "support/check.h"
#include "support/places.h"

static int wheel(const char *const *words)
{
    char *all[20] = {"strand", "wheel"};
    int count = 2;
    for (; *words; words++) {
        all[count++] = (char *)*words;
    }
    return cli_main(count, all);
}

#define WHEEL(...) wheel((const char *const[]){__VA_ARGS__, NULL})

static char *contents(const char *path)
{
    Bytes bytes;
    assert_ok(file_read(path, 1U << 20U, &bytes, &test_error));
    return bytes.data;
}

static int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++) {
        count++;
    }
    return count;
}

TEST(a_sweep_gives_a_table_and_a_plot)
{
    const char *table = scratch_path("wheel.csv");
    const char *picture = scratch_path("wheel.svg");
    assert_int_equal(WHEEL("--soil", "dry_sand", "--friction-deg", "35", "--cohesion", "0",
                           "--load", "4000", "--slips", "-0.3,0.2,0.9", "--csv", table, "--plot",
                           picture),
                     0);
    char *text = contents(table);
    assert_contains(text, "slip,drawbar_pull,torque,sinkage,efficiency\n-0.3,-");
    assert_int_equal(occurrences(text, "\n"), 4);
    assert_contains(text, "\n0.9,");
    assert_within_percent(strtod(strstr(text, "\n0.9,") + 5, NULL), 4000 * tan(radians(35)), 5.0);
    free(text);
    text = contents(picture);
    assert_int_equal(occurrences(text, "<circle"), 4 * 3);
    free(text);
}

TEST(bad_input_leaves_an_earlier_table_alone)
{
    const char *table = scratch_text("kept.csv", "kept");
    assert_int_equal(WHEEL("--csv", table, "--soil", "mud"), 2);
    assert_int_equal(WHEEL("--csv", table, "--soil", "custom", "--kphi", "1e6"), 2);
    assert_int_equal(WHEEL("--csv", table, "--slips", "20"), 2);
    assert_int_equal(WHEEL("--csv", table, "--load", "1e6", "--grid", "0.1"), 2);
    assert_int_equal(WHEEL("--csv", table, "--plot", scratch_path("wheel.png")), 2);
    char *text = contents(table);
    assert_string_equal(text, "kept");
    free(text);
}

TEST(a_plot_keeps_peaks_gaps_and_text)
{
    enum { COUNT = 100000 };
    static double x[COUNT];
    static double y[COUNT];
    for (int i = 0; i < COUNT; i++) {
        x[i] = i;
        y[i] = i == 33333 ? 10.0 : i == 70000 ? NAN : 0.0;
    }
    const PlotLine lines[] = {{"<b>&", x, y, COUNT}, {NULL, x, y, 0}, {NULL, x, y, 1}};
    const PlotPanel panels[] = {
        {"x", "y", lines, 1}, {"x", "y", lines + 1, 1}, {"x", "y", lines + 2, 1}};
    Bytes svg;
    FILE *out = open_memstream(&svg.data, &svg.size);
    assert_that(out);
    plot_write(&(Plot){.title = "</svg>", .panels = panels, .panel_count = 3}, out);
    assert_int_equal(fclose(out), 0);

    assert_between((double)svg.size, 1000, 30000);
    assert_int_equal(occurrences(svg.data, "</svg>"), 1);
    assert_contains(svg.data, "&#60;b&#62;&#38;");
    assert_that(!strstr(svg.data, "nan") && !strstr(svg.data, "inf"));
    char *line = strstr(svg.data, "fill=\"none\"");
    assert_that(line);
    line[strcspn(line, "\n")] = '\0';
    assert_int_equal(occurrences(line, "M"), 2);
    assert_int_equal(occurrences(line, " 26.0"), 1); /* the panel's top */
    free(svg.data);
}

RUN_TESTS(CASE(a_sweep_gives_a_table_and_a_plot), CASE(bad_input_leaves_an_earlier_table_alone),
          CASE(a_plot_keeps_peaks_gaps_and_text))
