#include "base/file.h"
#include "plot/plot.h"
#include "support/check.h"

static int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++) {
        count++;
    }
    return count;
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

RUN_TESTS(CASE(a_plot_keeps_peaks_gaps_and_text))
