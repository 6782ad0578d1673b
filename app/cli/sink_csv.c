/* --csv: channels against time. */
#include "cli/output.h"
#include "cli/session.h"

#include <math.h>

typedef struct CsvSink {
    Output output;
    double steps_per_row;
    int64_t last_row; /* its step */
} CsvSink;

static Status prepare(void *user, Session *session, Error *error)
{
    const double usual_rate = 100; /* Hz */
    const double slack = 1 + 1e-9;
    CsvSink *sink = user;
    double rate = fmin(usual_rate, 1 / session->step);
    TRY(argument_number(session->arguments, "rate", 1e-6, slack / session->step, &rate, error));
    sink->steps_per_row = 1 / (rate * session->step);
    return STRAND_OK;
}

static Status write_row(CsvSink *sink, const Session *session, Error *error)
{
    sink->last_row = strand_world_steps(session->world);
    output_time(&sink->output, strand_world_time(session->world));
    for (size_t i = 0; i < session->channels.count; i++) {
        output_text(&sink->output, ",");
        output_number(&sink->output,
                      strand_channel_value(session->world, session->channels.items[i]));
    }
    return output_end_line(&sink->output, error);
}

static Status begin(void *user, Session *session, const char *path, Error *error)
{
    CsvSink *sink = user;
    TRY(output_open(&sink->output, path, error));
    output_text(&sink->output, "time");
    for (size_t i = 0; i < session->channels.count; i++) {
        output_text(&sink->output, ",");
        output_csv_text(&sink->output,
                        strand_channel_describe(session->world, session->channels.items[i])->name);
    }
    TRY(output_end_line(&sink->output, error));
    return write_row(sink, session, error);
}

/* A row stands at the step nearest to each multiple of the period, and has that step's time. */
static Status step(void *user, Session *session, Error *error)
{
    CsvSink *sink = user;
    const int64_t now = strand_world_steps(session->world);
    const double row = round((double)now / sink->steps_per_row);
    return llround(row * sink->steps_per_row) == now ? write_row(sink, session, error) : STRAND_OK;
}

static Status end(void *user, Session *session, Error *error)
{
    CsvSink *sink = user;
    if (!session->failed && sink->last_row != strand_world_steps(session->world)) {
        TRY(write_row(sink, session, error));
    }
    return output_close(&sink->output, error);
}

static void release(void *user)
{
    (void)output_close(&((CsvSink *)user)->output, NULL);
}

const SinkType csv_sink = {.option = "csv",
                           .size = sizeof(CsvSink),
                           .prepare = prepare,
                           .begin = begin,
                           .step = step,
                           .end = end,
                           .release = release};
