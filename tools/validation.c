/* Runs the reference cases, and writes the plots and the table of docs/validation.md. */
#include "base/file.h"
#include "base/text.h"
#include "plot/plot.h"
#include "support/check.h"
#include "support/places.h"
#include "support/references.h"

enum { PANEL_WIDTH = 250, PANEL_HEIGHT = 190 }; /* pixels */

static const char TABLE_START[] = "| Case and plot |";

static void write_plot(const ReferenceCase *reference, const Traces *traces)
{
    static const struct {
        int x, y;
        const char *x_label, *y_label;
    } shown[] = {
        {TRACE_X, TRACE_Y, "x, m", "y, m"},
        {TRACE_TIME, TRACE_SPEED, "time, s", "speed, m/s"},
        {TRACE_TIME, TRACE_YAW_RATE, "time, s", "yaw rate, rad/s"},
        {TRACE_TIME, TRACE_ENGINE, "time, s", "engine, rpm"},
    };
    PlotLine lines[COUNT_OF(shown)][2];
    PlotPanel panels[COUNT_OF(shown)];
    for (size_t i = 0; i < COUNT_OF(shown); i++) {
        const int x = shown[i].x;
        const int y = shown[i].y;
        lines[i][0] =
            (PlotLine){i ? NULL : "Chrono", traces->chronos[x], traces->chronos[y], traces->rows};
        lines[i][1] =
            (PlotLine){i ? NULL : "strand", traces->ours[x], traces->ours[y], traces->rows};
        panels[i] = (PlotPanel){.x_label = shown[i].x_label,
                                .y_label = shown[i].y_label,
                                .lines = lines[i],
                                .line_count = 2};
    }
    char path[256];
    text_format(path, sizeof path, "docs/validation/%s.svg", reference->name);
    FILE *out = file_open(source_path(path), "w");
    assert_that(out);
    plot_write(&(Plot){.title = reference->what,
                       .panels = panels,
                       .panel_count = COUNT_OF(panels),
                       .columns = COUNT_OF(panels),
                       .panel_width = PANEL_WIDTH,
                       .panel_height = PANEL_HEIGHT},
               out);
    assert_that(fclose(out) == 0);
}

static void add_heading(const Departure *departures, char *page, size_t size)
{
    text_append(page, size, "%s", TABLE_START);
    for (int i = 0; i < DEPARTURE_COUNT; i++) {
        text_append(page, size, " %s |", departures[i].what);
    }
    text_append(page, size, "\n| --- |");
    for (int i = 0; i < DEPARTURE_COUNT; i++) {
        text_append(page, size, " ---: |");
    }
    text_append(page, size, "\n| **Allowed** |");
    for (int i = 0; i < DEPARTURE_COUNT; i++) {
        text_append(page, size, " **%g** |", departures[i].tolerance);
    }
}

static void add_row(const ReferenceCase *reference, const Departure *departures, char *page,
                    size_t size)
{
    text_append(page, size, "\n| [%s](validation/%s.svg) |", reference->what, reference->name);
    for (int i = 0; i < DEPARTURE_COUNT; i++) {
        text_append(page, size, " %.*f |", departures[i].tolerance < 1.0 ? 2 : 1,
                    departures[i].found);
    }
}

int main(void)
{
    static char page[1 << 16];
    const char *path = source_path("docs/validation.md");
    Bytes old;
    assert_ok(file_read_text(path, sizeof page, &old, &test_error));
    const char *table = strstr(old.data, TABLE_START);
    assert_that(table && strstr(table, "\n\n"));
    text_format(page, sizeof page, "%.*s", (int)(table - old.data), old.data);

    for (size_t i = 0; i < reference_case_count; i++) {
        Traces traces;
        Departure departures[DEPARTURE_COUNT];
        reference_run(&reference_cases[i], &traces);
        reference_compare(&traces, departures);
        write_plot(&reference_cases[i], &traces);
        if (i == 0) {
            add_heading(departures, page, sizeof page);
        }
        add_row(&reference_cases[i], departures, page, sizeof page);
    }
    assert_that(text_append(page, sizeof page, "%s", strstr(table, "\n\n")));
    assert_ok(file_replace(path, page, strlen(page), &test_error));
    free(old.data);
    return 0;
}
