/* --report: gathers a run, and writes its page however it ends. */
#include "cli/output.h"
#include "record/storyboard.h"
#include "report/page.h"

#include <stdlib.h>

typedef struct ReportSink {
    Report report;
    Output output;
} ReportSink;

/* A machine without graphics still gets all the rest. */
static Status prepare(void *user, Session *session, Error *error)
{
    Report *report = &((ReportSink *)user)->report;
    Error *unseen = &report->unseen;
    if (argument_text(session->arguments, "no-pictures")) {
        error_set(unseen, STRAND_OK, "--no-pictures was given");
    } else if (argument_text(session->arguments, "pipe")) {
        error_set(unseen, STRAND_OK, "with --pipe the scenes' times are not known beforehand");
    } else if (storyboard_open(session, false, unseen) != STRAND_OK) {
        if (unseen->status != STRAND_RUN_FAILED) {
            return FAIL(error, unseen->status, "%s", unseen->message);
        }
        (void)fprintf(stderr, "warning: the report gets no pictures: %s\n", unseen->message);
    }
    return traces_choose(&report->traces, session, error);
}

static Status step(void *user, Session *session, Error *error)
{
    Report *report = &((ReportSink *)user)->report;
    traces_follow(&report->traces, session->world);
    TRY(timeline_follow(&report->timeline, session->scenario, error));
    return report->unseen.message[0] ? STRAND_OK : storyboard_follow(session, error);
}

static Status begin(void *user, Session *session, const char *path, Error *error)
{
    ReportSink *sink = user;
    TRY(output_open(&sink->output, path, error));
    TRY(timeline_begin(&sink->report.timeline, session->scenario, error));
    return step(user, session, error);
}

static Status end(void *user, Session *session, Error *error)
{
    ReportSink *sink = user;
    char *text = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&text, &size);
    if (!memory) {
        return NO_MEMORY(error);
    }
    Status status = page_write(&sink->report, session, memory, error);
    const bool whole = !ferror(memory);
    if (fclose(memory) != 0 || !whole) {
        status = NO_MEMORY(error);
    }
    if (status == STRAND_OK) {
        output_text(&sink->output, text);
        status = output_close(&sink->output, error);
    }
    free(text);
    return status;
}

static void release(void *user)
{
    ReportSink *sink = user;
    (void)output_close(&sink->output, NULL);
    traces_free(&sink->report.traces);
    free(sink->report.timeline.takes.items);
}

const SinkType report_sink = {.option = "report",
                              .size = sizeof(ReportSink),
                              .prepare = prepare,
                              .begin = begin,
                              .step = step,
                              .end = end,
                              .release = release};
