#include "cli/summary.h"

#include "base/system.h"
#include "base/text.h"

#include <math.h>

static FILE *summary_stream(const Arguments *arguments)
{
    static const char *const standard_output[] = {"-", "/dev/stdout", "/dev/fd/1", NULL};
    bool taken = argument_text(arguments, "pipe");
    for (int i = 0; sink_types[i]; i++) {
        const char *path = argument_text(arguments, sink_types[i]->option);
        taken |= path && labels_index(standard_output, path) >= 0;
    }
    return taken ? stderr : stdout;
}

static double quantity(const Session *session, const char *thing, const char *name)
{
    return strand_channel_value(session->world, session_channel(session, thing, name));
}

static void print_things(FILE *out, const Session *session)
{
    static const char *const kinds[] = {"vehicle", "boat", "parasail", "drone", NULL};
    for (const char *const *kind = kinds; *kind; kind++) {
        const char *name = NULL;
        for (int32_t i = 0; (name = strand_world_list(session->world, *kind, i, NULL)); i++) {
            (void)fprintf(out, "  %s ends at (%.2f, %.2f, %.2f) m, at %.2f m/s\n", name,
                          quantity(session, name, "x"), quantity(session, name, "y"),
                          quantity(session, name, "z"), quantity(session, name, "speed"));
        }
    }
}

static void print_scenes(FILE *out, strand_scenario *scenario)
{
    const strand_scene_info *scene = NULL;
    for (int32_t i = 0; (scene = strand_scenario_scene(scenario, i)); i++) {
        char times[96] = "did not begin";
        if (scene->phase == STRAND_SCENE_RUNNING) {
            text_format(times, sizeof times, "%6.1f s, still running", scene->start);
        } else if (scene->runs > 0) {
            text_format(times, sizeof times, "%6.1f to %6.1f s", scene->start, scene->end);
        }
        if (scene->runs > 1) {
            text_append(times, sizeof times, ", the last of %d times", (int)scene->runs);
        }
        (void)fprintf(out, "%s  %-18s %s%s\n", i ? "" : "Scenes:\n", scene->name, times,
                      scene->fell_back ? ", with a fallback" : "");
    }
}

static void print_expectations(FILE *out, strand_scenario *scenario)
{
    static const char *const outcomes[] = {"open", "met", "BROKEN"};
    const strand_expectation_info *info = NULL;
    for (int32_t i = 0; (info = strand_scenario_expectation(scenario, i)); i++) {
        (void)fprintf(out, "%s  %-7s%s%s%s\n", i ? "" : "Expectations:\n", outcomes[info->outcome],
                      info->text, *info->finding ? ": " : "", info->finding);
    }
}

void summary_print(Session *session)
{
    FILE *out = summary_stream(session->arguments);
    const double simulated = session_elapsed(session);
    const double taken = fmax(system_seconds() - session->began, 1e-6);
    (void)fprintf(out, "Simulated %.10g s in %.2f s, %.1f times real time\n", simulated, taken,
                  simulated / taken);
    if (!session->failed) {
        print_things(out, session);
    }
    print_scenes(out, session->scenario);
    print_expectations(out, session->scenario);
    (void)fflush(out);
}
