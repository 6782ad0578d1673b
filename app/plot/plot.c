#include "plot/plot.h"

#include "base/vec.h"

#include <string.h>

/* Pixels. */
enum {
    PANEL_WIDTH = 460,
    PANEL_HEIGHT = 300,
    LEFT = 72,
    RIGHT = 22,
    TOP = 26,
    BOTTOM = 48,
    HEADING = 28,
    TICK_GAP = 70,
    LETTER_WIDTH = 7,
    MOST_MARKED_POINTS = 50,
};

/* Of a tick's step: a line may pass the outer tick by so much, rather than add an empty row. */
static const double OVERHANG = 0.05;

/* Okabe and Ito's, which the colour-blind can tell apart. */
static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73",
                                      "#cc79a7", "#e69f00", "#56b4e9"};

/* From the tick `first` · `step` to the tick `last` · `step`, over the pixels `from` to `to`. */
typedef struct Axis {
    double step, first, last;
    double from, to;
} Axis;

void plot_write_text(const char *text, FILE *out)
{
    for (; *text; text++) {
        if (strchr("<>&\"'", *text)) {
            (void)fprintf(out, "&#%d;", *text);
        } else {
            (void)fputc((unsigned char)*text < ' ' ? ' ' : *text, out);
        }
    }
}

static void write_label(double x, double y, const char *attributes, const char *text, FILE *out)
{
    if (text) {
        (void)fprintf(out, "<text x=\"%.1f\" y=\"%.1f\" %s>", x, y, attributes);
        plot_write_text(text, out);
        (void)fputs("</text>\n", out);
    }
}

static bool is_drawn(const PlotLine *line, size_t i)
{
    return isfinite(line->x[i]) && isfinite(line->y[i]);
}

double plot_round_step(double wanted)
{
    const double power = pow(10.0, floor(log10(wanted)));
    return power * (wanted > 5 * power ? 10 : wanted > 2 * power ? 5 : wanted > power ? 2 : 1);
}

static Axis fit_axis(const PlotPanel *panel, bool upright, double from, double to)
{
    double low = INFINITY;
    double high = -INFINITY;
    for (const PlotLine *line = panel->lines; line < panel->lines + panel->line_count; line++) {
        for (size_t i = 0; i < line->count; i++) {
            const double value = upright ? line->y[i] : line->x[i];
            low = is_drawn(line, i) ? lesser(low, value) : low;
            high = is_drawn(line, i) ? greater(high, value) : high;
        }
    }
    low = low <= high ? clamp(low, -1e300, 1e300) : 0.0;
    high = clamp(high, low, 1e300);
    if (high - low <= 1e-6 * fabs(high) + 1e-100) {
        const double margin = fabs(high) > 1e-100 ? 0.1 * fabs(high) : 1.0;
        low -= margin;
        high += margin;
    }
    const double wanted = (high - low) * TICK_GAP / (fabs(to - from) * (upright ? 2.0 : 1.3));
    const double step = plot_round_step(wanted);
    return (Axis){step, floor(low / step + OVERHANG), ceil(high / step - OVERHANG), from, to};
}

static double pixel_of(const Axis *axis, double value)
{
    return lerp(axis->from, axis->to,
                (value / axis->step - axis->first) / (axis->last - axis->first));
}

static void write_ticks(const Axis *axis, const Axis *other, bool upright, FILE *out)
{
    for (int i = 0; i <= (int)(axis->last - axis->first); i++) {
        const double value = (axis->first + i) * axis->step + 0.0;
        const double at = pixel_of(axis, value);
        char number[32];
        (void)snprintf(number, sizeof number, "%.8g", value);
        (void)fprintf(out, "<path d=\"M%.1f %.1f%c%.1f\" stroke=\"%s\"/>\n",
                      upright ? other->from : at, upright ? at : other->from, upright ? 'H' : 'V',
                      other->to, value == 0.0 ? "#999" : "#e4e4e4");
        if (upright) {
            write_label(other->from - 6, at + 4, "text-anchor=\"end\"", number, out);
        } else {
            write_label(at, other->from + 17, "text-anchor=\"middle\"", number, out);
        }
    }
}

/* The points that follow `first` in the same column of pixels, and their extremes. */
typedef struct Run {
    size_t first, lowest, highest, last;
} Run;

static Run run_from(const PlotLine *line, size_t first, const Axis *x)
{
    Run run = {first, first, first, first};
    const double column = floor(pixel_of(x, line->x[first]));
    for (size_t i = first + 1;
         i < line->count && is_drawn(line, i) && floor(pixel_of(x, line->x[i])) == column; i++) {
        run.lowest = line->y[i] < line->y[run.lowest] ? i : run.lowest;
        run.highest = line->y[i] > line->y[run.highest] ? i : run.highest;
        run.last = i;
    }
    return run;
}

static void write_line(const PlotLine *line, const char *colour, const Axis *x, const Axis *y,
                       FILE *out)
{
    (void)fprintf(out,
                  "<path fill=\"none\" stroke=\"%s\" stroke-width=\"1.6\" "
                  "stroke-linejoin=\"round\" d=\"",
                  colour);
    for (size_t i = 0; i < line->count; i++) {
        if (!is_drawn(line, i)) {
            continue;
        }
        const Run run = run_from(line, i, x);
        for (; i <= run.last; i++) {
            if (i == run.first || i == run.lowest || i == run.highest || i == run.last) {
                (void)fprintf(out, "%c%.1f %.1f", i > 0 && is_drawn(line, i - 1) ? 'L' : 'M',
                              pixel_of(x, line->x[i]), pixel_of(y, line->y[i]));
            }
        }
        i = run.last;
    }
    (void)fputs("\"/>\n", out);
    for (size_t i = 0; line->count <= MOST_MARKED_POINTS && i < line->count; i++) {
        if (is_drawn(line, i)) {
            (void)fprintf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"2.4\" fill=\"%s\"/>\n",
                          pixel_of(x, line->x[i]), pixel_of(y, line->y[i]), colour);
        }
    }
}

static void write_panel(const PlotPanel *panel, double width, double height, FILE *out)
{
    const Axis x = fit_axis(panel, false, LEFT, width - RIGHT);
    const Axis y = fit_axis(panel, true, height - BOTTOM, TOP);
    write_ticks(&x, &y, false, out);
    write_ticks(&y, &x, true, out);
    write_label(0.5 * (x.from + x.to), height - 12, "text-anchor=\"middle\"", panel->x_label, out);
    write_label(-0.5 * (y.from + y.to), 18, "text-anchor=\"middle\" transform=\"rotate(-90)\"",
                panel->y_label, out);
    double legend = LEFT;
    for (size_t i = 0; i < panel->line_count; i++) {
        const PlotLine *line = &panel->lines[i];
        const char *colour = colours[i % COUNT_OF(colours)];
        write_line(line, colour, &x, &y, out);
        if (line->label) {
            (void)fprintf(out, "<path d=\"M%.1f %dh14\" stroke=\"%s\" stroke-width=\"3\"/>\n",
                          legend, TOP - 12, colour);
            write_label(legend + 18, TOP - 8, "", line->label, out);
            legend += 32.0 + LETTER_WIDTH * (double)strlen(line->label);
        }
    }
}

void plot_write(const Plot *plot, FILE *out)
{
    const double width = plot->panel_width > 0.0 ? plot->panel_width : PANEL_WIDTH;
    const double height = plot->panel_height > 0.0 ? plot->panel_height : PANEL_HEIGHT;
    const size_t columns = plot->columns ? plot->columns : 1;
    const size_t rows = (plot->panel_count + columns - 1) / columns;
    const double top = HEADING * (!!plot->title + !!plot->subtitle);
    const double whole_width = width * (double)columns;
    const double whole_height = top + height * (double)rows;
    (void)fprintf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
        "viewBox=\"0 0 %.0f %.0f\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
        whole_width, whole_height, whole_width, whole_height);
    write_label(LEFT, HEADING, "font-size=\"17\"", plot->title, out);
    write_label(LEFT, top - 6, "fill=\"#666\"", plot->subtitle, out);
    for (size_t i = 0; i < plot->panel_count; i++) {
        const size_t row = i / columns;
        (void)fprintf(out, "<g transform=\"translate(%.0f %.0f)\">\n",
                      width * (double)(i % columns), top + height * (double)row);
        write_panel(&plot->panels[i], width, height, out);
        (void)fputs("</g>\n", out);
    }
    (void)fputs("</svg>\n", out);
}
