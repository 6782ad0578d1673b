#include "play/performance.h"

#include "base/text.h"

#include <math.h>

static const double SLOW_FRAME = 0.028; /* s */
static const double MILLISECONDS = 1000;

static const char *const PART_LABELS[] = {"input", "physics", "show", "picture", "swap"};

static void tally_add(Tally *tally, double seconds)
{
    if (!isnan(seconds)) {
        tally->sum += seconds * MILLISECONDS;
        tally->most = fmax(tally->most, seconds * MILLISECONDS);
        tally->count++;
    }
}

/* Negative if there is none, which the HUD leaves out. */
static double tally_mean(const Tally *tally)
{
    return tally->count > 0 ? tally->sum / tally->count : -1;
}

static void write_figure(Output *log, const char *name, const char *ending, double value)
{
    char text[2 * STRAND_NAME_SIZE];
    text_format(text, sizeof text, value < 0 ? " %s%s=none" : " %s%s=%.2f", name, ending, value);
    output_text(log, text);
}

static void write_tally(Output *log, const char *name, const Tally *tally)
{
    write_figure(log, name, "_mean_ms", tally_mean(tally));
    write_figure(log, name, "_max_ms", tally->count > 0 ? tally->most : -1);
}

static Status log_frame(Output *log, const FrameCost *cost, Error *error)
{
    output_text(log, "frame");
    write_figure(log, "time", "", cost->time);
    write_figure(log, "frame", "_ms", cost->whole * MILLISECONDS);
    for (int part = 0; part < PART_COUNT; part++) {
        write_figure(log, PART_LABELS[part], "_ms", cost->parts[part] * MILLISECONDS);
    }
    for (int section = 0; section < SECTION_COUNT; section++) {
        write_figure(log, SECTION_LABELS[section], "_ms",
                     cost->render->sections[section] * MILLISECONDS);
    }
    output_text(log, cost->screenshot ? " screenshot" : "");
    return output_end_line(log, error);
}

static Status end_second(Performance *performance, const FrameCost *cost, Error *error)
{
    strand_hud_def *figures = &performance->figures;
    strand_defaults(strand_hud_schema(), figures, sizeof *figures);
    figures->frame_ms = tally_mean(&performance->frame);
    figures->gpu_ms = tally_mean(&performance->gpu);
    figures->physics_ms = tally_mean(&performance->physics);
    card_read(&performance->card, figures);
    performance->has_figures = true;

    Output *log = &performance->log;
    if (log->is_open) {
        char counts[STRAND_NAME_SIZE];
        text_format(counts, sizeof counts, " frames=%d draw_calls=%d", performance->frame.count,
                    cost->render->draw_calls);
        output_text(log, "second");
        write_figure(log, "time", "", cost->time);
        output_text(log, counts);
        write_tally(log, "frame", &performance->frame);
        write_tally(log, "gpu", &performance->gpu);
        write_tally(log, "physics", &performance->physics);
        TRY(output_end_line(log, error));
    }
    performance->frame = performance->gpu = performance->physics = (Tally){0};
    return STRAND_OK;
}

Status performance_note(Performance *performance, const FrameCost *cost, Error *error)
{
    tally_add(&performance->frame, cost->whole);
    tally_add(&performance->gpu, cost->render->gpu_time);
    tally_add(&performance->physics, cost->parts[PART_PHYSICS]);
    if (performance->log.is_open && (cost->whole > SLOW_FRAME || cost->screenshot)) {
        TRY(log_frame(&performance->log, cost, error));
    }
    return performance->frame.sum >= MILLISECONDS ? end_second(performance, cost, error)
                                                  : STRAND_OK;
}

void performance_show(const Performance *performance, strand_hud_def *hud)
{
    const strand_hud_def *figures = &performance->figures;
    if (performance->has_figures) {
        hud->frame_ms = figures->frame_ms;
        hud->gpu_ms = figures->gpu_ms;
        hud->physics_ms = figures->physics_ms;
        hud->gpu_load = figures->gpu_load;
        hud->gpu_memory_mb = figures->gpu_memory_mb;
        hud->gpu_celsius = figures->gpu_celsius;
    }
}

Status performance_close(Performance *performance, Error *error)
{
    card_close(&performance->card);
    return output_close(&performance->log, error);
}
