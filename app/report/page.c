#include "report/page.h"

#include "base/text.h"
#include "base/vec.h"
#include "plot/plot.h"
#include "record/storyboard.h"
#include "report/embed.h"
#include "report/map.h"

#include <string.h>

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n<style>\n"
    "body{font:15px/1.45 system-ui,sans-serif;color:#1d2329;background:#fff;max-width:1140px;"
    "margin:0 auto;padding:16px 20px 48px;overflow-wrap:anywhere}\n"
    "h1{margin:8px 0}h2{margin:32px 0 10px;border-bottom:1px solid #d8dde2}\n"
    "nav a{margin-right:16px}a{color:#0b62a4}.quiet,figcaption span{color:#5b6670}\n"
    ".verdict{padding:10px 14px;border-left:5px solid #1a7f4b;background:#e9f6ee}\n"
    ".verdict.failed{border-color:#c1121f;background:#fdecec}\n"
    ".wide{overflow-x:auto}table{border-collapse:collapse;width:100%;min-width:640px}\n"
    "th,td{overflow-wrap:normal;text-align:left;padding:3px 12px 3px 0;border-bottom:1px solid "
    "#edf0f2}\n"
    "th,.time,.met,.broken,.open{white-space:nowrap}.time{font-variant-numeric:tabular-nums}\n"
    ".met{color:#1a7f4b}.broken{color:#c1121f;font-weight:600}.open{color:#5b6670}\n"
    ".lane{position:relative;height:14px;background:#f1f3f5}th.span{width:36%}\n"
    ".lane i{position:absolute;height:100%;min-width:2px;background:#0072b2}\n"
    ".lane i.fallback{background:#e69f00}\n"
    "svg,img{display:block;width:100%;height:auto}.map text{font-size:12px;fill:#333}\n"
    ".grid{stroke:#0002}.trail{fill:none;stroke-width:2;stroke-linejoin:round}\n"
    ".legend span{margin-right:14px}.legend i{display:inline-block;width:18px;height:3px;"
    "margin:0 6px 4px 0}\n"
    ".plots,.pictures{display:grid;gap:12px}figure{margin:0}\n"
    ".plots{grid-template-columns:repeat(auto-fill,minmax(min(460px,100%),1fr))}\n"
    ".pictures{grid-template-columns:repeat(auto-fill,minmax(min(260px,100%),1fr))}\n"
    "</style>\n";

/* The only way by which a user's text gets into the page. `before` and `after` are markup. */
static void write_between(const char *before, const char *text, const char *after, FILE *out)
{
    (void)fputs(before, out);
    plot_write_text(text, out);
    (void)fputs(after, out);
}

static void write_heading(const Report *report, const Session *session, FILE *out)
{
    const Arguments *arguments = session->arguments;
    const char *slash = strrchr(arguments->operand, '/');
    const char *name = slash ? slash + 1 : arguments->operand;
    (void)fputs(HEAD, out);
    write_between("<title>", name, " · strand</title>\n</head>\n<body>\n", out);
    write_between("<h1>", name, "</h1>\n", out);
    (void)fprintf(
        out, "<p class=\"quiet\">From %.10g s to %.10g s in steps of %g ms, with strand %s",
        report->timeline.start, report->timeline.end, 1000 * session->step, strand_version());
    (void)fputs("<br><code>strand run", out);
    for (int i = 0; i < arguments->count; i++) {
        write_between(" ", arguments->words[i], "", out);
    }
    (void)fputs("</code></p>\n", out);
    if (session->failure) {
        write_between("<p class=\"verdict failed\"><b>The run failed.</b> ", session->failure,
                      "</p>\n", out);
    } else {
        (void)fputs("<p class=\"verdict\"><b>The run is done,</b> and broke no expectation.</p>\n",
                    out);
    }
    (void)fputs("<nav><a href=\"#expectations\">Expectations</a> <a href=\"#scenes\">Scenes</a> "
                "<a href=\"#map\">Map</a> <a href=\"#channels\">Channels</a> "
                "<a href=\"#pictures\">Pictures</a></nav>\n",
                out);
}

static void write_time(double time, FILE *out)
{
    (void)fprintf(out, isfinite(time) ? "<td class=\"time\">%.2f s</td>" : "<td></td>", time);
}

static void write_expectations(strand_scenario *scenario, FILE *out)
{
    static const char *const outcomes[] = {"open", "met", "broken"};
    (void)fputs("<h2 id=\"expectations\">Expectations</h2>\n", out);
    if (!strand_scenario_expectation(scenario, 0)) {
        (void)fputs("<p class=\"quiet\">The scenario has none.</p>\n", out);
        return;
    }
    (void)fputs("<div class=\"wide\"><table>\n<tr><th>Outcome</th><th>Expected</th>"
                "<th>Decided at</th><th>Finding</th><th>Written in</th></tr>\n",
                out);
    const strand_expectation_info *info = NULL;
    for (int32_t i = 0; (info = strand_scenario_expectation(scenario, i)); i++) {
        const char *slash = strrchr(info->place, '/');
        (void)fprintf(out, "<tr><td class=\"%s\">%s</td>", outcomes[info->outcome],
                      outcomes[info->outcome]);
        write_between("<td>", info->text, "</td>", out);
        write_time(info->time, out);
        write_between("<td>", info->finding, "</td>", out);
        write_between("<td class=\"quiet\">", slash ? slash + 1 : info->place, "</td></tr>\n", out);
    }
    (void)fputs("</table></div>\n", out);
}

/* One row for all runs of the scene whose first take is at `first`. */
static void write_scene(const Timeline *timeline, const Take *first, FILE *out)
{
    const double percent = 100 / greater(timeline->end - timeline->start, 1e-9);
    const Take *last = first;
    int runs = 0;
    bool fell_back = false;
    write_between("<tr><td>", first->name, "</td><td><div class=\"lane\">", out);
    for (const Take *take = first; take < timeline->takes.items + timeline->takes.count; take++) {
        if (take->scene == first->scene) {
            (void)fprintf(out, "<i%s style=\"left:%.2f%%;width:%.2f%%\"></i>",
                          take->fell_back ? " class=\"fallback\"" : "",
                          (take->start - timeline->start) * percent,
                          (take->end - take->start) * percent);
            last = take;
            runs++;
            fell_back |= take->fell_back;
        }
    }
    (void)fputs("</div></td>", out);
    write_time(first->start, out);
    write_time(last->running ? NAN : last->end, out);
    write_between("<td>", first->cause, fell_back ? " <b>(with a fallback)</b>" : "", out);
    (void)fprintf(out, runs > 1 ? " (%d times)</td></tr>\n" : "</td></tr>\n", runs);
}

static const Take *first_take(const Timeline *timeline, int32_t scene)
{
    for (size_t i = 0; i < timeline->takes.count; i++) {
        if (timeline->takes.items[i].scene == scene) {
            return &timeline->takes.items[i];
        }
    }
    return NULL;
}

static void write_scenes(const Timeline *timeline, strand_scenario *scenario, FILE *out)
{
    (void)fputs("<h2 id=\"scenes\">Scenes</h2>\n", out);
    if (!strand_scenario_scene(scenario, 0)) {
        (void)fputs("<p class=\"quiet\">The scenario has none.</p>\n", out);
        return;
    }
    (void)fprintf(out,
                  "<div class=\"wide\"><table>\n<tr><th>Scene</th><th class=\"span\">%.1f s to "
                  "%.1f s</th><th>Start</th><th>End</th><th>Cause</th></tr>\n",
                  timeline->start, timeline->end);
    for (size_t i = 0; i < timeline->takes.count; i++) {
        const Take *take = &timeline->takes.items[i];
        if (first_take(timeline, take->scene) == take) {
            write_scene(timeline, take, out);
        }
    }
    const strand_scene_info *info = NULL;
    for (int32_t i = 0; (info = strand_scenario_scene(scenario, i)); i++) {
        if (!first_take(timeline, i)) {
            write_between("<tr class=\"quiet\"><td>", info->name, "</td><td colspan=\"4\">", out);
            (void)fprintf(out, "%s</td></tr>\n",
                          info->runs > 0 ? "was over before the beginning" : "did not begin");
        }
    }
    (void)fputs("</table></div>\n", out);
}

/* The legend names the owners, and the axis their quantity. */
static void write_panel(const Traces *traces, const strand_world *world, int number, FILE *out)
{
    PlotLine lines[PANEL_LINES];
    char owners[PANEL_LINES][2 * STRAND_NAME_SIZE];
    PlotPanel panel = {.x_label = "time (s)", .lines = lines};
    const strand_channel_info *info = NULL;
    for (size_t i = 0; i < traces->traces.count && panel.line_count < PANEL_LINES; i++) {
        const Trace *trace = &traces->traces.items[i];
        if (trace->panel == number) {
            info = strand_channel_describe(world, trace->channel);
            const char *end = strrchr(info->name, '.');
            char *owner = owners[panel.line_count];
            text_format(owner, sizeof *owners, "%.*s", end ? (int)(end - info->name) : 0,
                        info->name);
            lines[panel.line_count++] =
                (PlotLine){owner, trace->times, trace->values, 2 * traces->count};
        }
    }
    if (!info) {
        return;
    }
    const char *dot = strrchr(info->name, '.');
    char label[2 * STRAND_NAME_SIZE];
    text_format(label, sizeof label, *info->unit ? "%s (%s)" : "%s", dot ? dot + 1 : info->name,
                info->unit);
    panel.y_label = label;
    write_between("<figure title=\"", info->meaning, "\">", out);
    plot_write(&(Plot){.panels = &panel, .panel_count = 1, .panel_width = 660, .panel_height = 250},
               out);
    (void)fputs("</figure>\n", out);
}

static Status write_pictures(const Report *report, const Session *session, FILE *out, Error *error)
{
    (void)fputs("<h2 id=\"pictures\">Pictures</h2>\n", out);
    const Storyboard *board = session->storyboard;
    if (report->unseen.message[0]) {
        write_between("<p class=\"quiet\">There are none: ", report->unseen.message, "</p>\n", out);
        return STRAND_OK;
    }
    (void)fputs("<div class=\"pictures\">\n", out);
    for (size_t i = 0; i < board->strips.count * MOMENT_COUNT; i++) {
        const Strip *strip = &board->strips.items[i / MOMENT_COUNT];
        const Still *still = &strip->stills[i % MOMENT_COUNT];
        if (still->picture.pixels && (i % MOMENT_COUNT == MOMENT_MIDDLE || strip->take.scene < 0)) {
            write_between("<figure><img alt=\"", strip->take.name, "\" src=\"", out);
            TRY(embed_picture(&still->picture, out, error));
            write_between("\"><figcaption>", strip->take.name, " ", out);
            (void)fprintf(out, "<span>%.1f s</span></figcaption></figure>\n",
                          (double)still->step * session->step);
        }
    }
    (void)fputs("</div>\n", out);
    return STRAND_OK;
}

Status page_write(const Report *report, const Session *session, FILE *out, Error *error)
{
    write_heading(report, session, out);
    write_expectations(session->scenario, out);
    write_scenes(&report->timeline, session->scenario, out);
    (void)fputs("<h2 id=\"map\">Map</h2>\n", out);
    TRY(map_write(session->world, &report->traces, out, error));
    (void)fputs("<h2 id=\"channels\">Channels</h2>\n<div class=\"plots\">\n", out);
    for (int i = 0; i < report->traces.panel_count; i++) {
        write_panel(&report->traces, session->world, i, out);
    }
    (void)fputs("</div>\n", out);
    TRY(write_pictures(report, session, out, error));
    (void)fputs("</body>\n</html>\n", out);
    return STRAND_OK;
}
