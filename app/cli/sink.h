/* What a run writes. Each kind of output is a row in `sink_types`, switched on by its option. */
#pragma once

#include "base/error.h"

#include <strand/channel.h>

typedef struct Session Session;

/* Each function gets `size` bytes of the sink's own, zeroed at first. Any may be NULL. */
typedef struct SinkType {
    const char *option; /* Its value is the sink's path. */
    bool is_folder;
    bool sees_unseen; /* Whether `step` is also called on the way to `--scene`. */
    size_t size;

    /* Checks its options and whatever else could refuse the run. It touches no file. */
    Status (*prepare)(void *sink, Session *session, Error *error);

    /* Every input is accepted, and the world stands at the run's beginning. */
    Status (*begin)(void *sink, Session *session, const char *path, Error *error);

    /* After each step. In `strand play` it runs inside the step, and time can jump back. */
    Status (*step)(void *sink, Session *session, Error *error);

    /* A driver or the pipe has set an input. */
    Status (*input)(void *sink, Session *session, strand_channel channel, Error *error);

    /* Completes what was begun, also after a failure (see `session->failed`). */
    Status (*end)(void *sink, Session *session, Error *error);

    /* Also after a `prepare` that failed. */
    void (*release)(void *sink);
} SinkType;

extern const SinkType csv_sink;
extern const SinkType events_sink;
extern const SinkType inputs_sink;
extern const SinkType shots_sink;
extern const SinkType save_sink;
extern const SinkType sheet_sink;
extern const SinkType wav_sink;
extern const SinkType video_sink;
extern const SinkType report_sink;

enum { MOST_SINKS = 16 };

/* Ends with NULL. */
extern const SinkType *const sink_types[];
