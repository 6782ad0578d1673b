/* --events: JSON Lines. */
#include "cli/output.h"
#include "cli/session.h"

#include <strand/event.h>
#include <string.h>

typedef struct EventsSink {
    Output output;
    uint64_t cursor;
} EventsSink;

static Status step(void *user, Session *session, Error *error)
{
    EventsSink *sink = user;
    Output *output = &sink->output;
    for (const strand_event *event; (event = strand_event_next(session->world, &sink->cursor));) {
        output_text(output, "{\"time\": ");
        output_time(output, event->time);
        output_text(output, ", \"event\": ");
        output_json_text(output, event->type);
        output_text(output, ", \"name\": ");
        output_json_text(output, event->name);
        output_text(output, ", \"cause\": ");
        output_json_text(output, event->cause);
        output_text(output, event->fallback ? ", \"fallback\": true" : ", \"fallback\": false");
        if (strncmp(event->type, "scene_", strlen("scene_")) != 0) {
            output_text(output, ", \"value\": ");
            output_json_number(output, event->value);
        }
        output_text(output, "}");
        TRY(output_end_line(output, error));
        TRY(output_flush(output, error));
    }
    return STRAND_OK;
}

static Status begin(void *user, Session *session, const char *path, Error *error)
{
    EventsSink *sink = user;
    const bool from_start = session->first_step == 0 && !argument_text(session->arguments, "scene");
    sink->cursor = from_start ? 0 : strand_event_cursor(session->world);
    return output_open(&sink->output, path, error);
}

static Status end(void *user, Session *session, Error *error)
{
    TRY(step(user, session, error));
    return output_close(&((EventsSink *)user)->output, error);
}

static void release(void *user)
{
    (void)output_close(&((EventsSink *)user)->output, NULL);
}

const SinkType events_sink = {.option = "events",
                              .size = sizeof(EventsSink),
                              .begin = begin,
                              .step = step,
                              .end = end,
                              .release = release};
