#include "report/traces.h"

#include "base/vec.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

/* Of one quantity, by default. */
enum { MOST_LINES = 2 * PANEL_LINES };

static const char *const KINDS[] = {"vehicle", "boat", "parasail", "drone"};
static const char *const OF_EACH_THING[] = {"speed", "z"};
static const char *const TELLING[] = {
    "*.engine_rpm",     "*.gear",    "*.throttle",  "*.steering", "*.wheel?.slip",
    "*.wheel?.sinkage", "*.tension", "pilot*.load", "*.battery",  "wind.speed"};

/* `line` counts the traces of its quantity. */
static Status add_trace(Traces *traces, strand_channel channel, size_t line, Error *error)
{
    if (!ARRAY_RESERVE(traces->traces, traces->traces.count + 1)) {
        return NO_MEMORY(error);
    }
    traces->panel_count += line % PANEL_LINES == 0;
    Trace *trace = &traces->traces.items[traces->traces.count++];
    trace->channel = channel;
    trace->panel = traces->panel_count - 1;
    return STRAND_OK;
}

static Status add_trails(Traces *traces, const Session *session, Error *error)
{
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
        const char *name = NULL;
        for (int32_t i = 0; (name = strand_world_list(session->world, KINDS[kind], i, NULL)); i++) {
            if (!ARRAY_RESERVE(traces->trails, traces->trails.count + 1)) {
                return NO_MEMORY(error);
            }
            Trail *trail = &traces->trails.items[traces->trails.count++];
            trail->name = name;
            trail->channels[0] = session_channel(session, name, "x");
            trail->channels[1] = session_channel(session, name, "y");
        }
    }
    return STRAND_OK;
}

static Status add_telling(Traces *traces, const Session *session, Error *error)
{
    const strand_world *world = session->world;
    for (size_t q = 0; q < COUNT_OF(OF_EACH_THING); q++) {
        for (size_t i = 0; i < traces->trails.count && i < MOST_LINES; i++) {
            const char *name = traces->trails.items[i].name;
            TRY(add_trace(traces, session_channel(session, name, OF_EACH_THING[q]), i, error));
        }
    }
    for (size_t q = 0; q < COUNT_OF(TELLING); q++) {
        size_t line = 0;
        for (strand_channel c = 0; c < strand_channel_count(world) && line < MOST_LINES; c++) {
            if (fnmatch(TELLING[q], strand_channel_describe(world, c)->name, 0) == 0) {
                TRY(add_trace(traces, c, line++, error));
            }
        }
    }
    return STRAND_OK;
}

Status traces_choose(Traces *traces, const Session *session, Error *error)
{
    traces->width = 1;
    TRY(add_trails(traces, session, error));
    if (!argument_text(session->arguments, "channels")) {
        return add_telling(traces, session, error);
    }
    for (size_t i = 0; i < session->channels.count; i++) {
        TRY(add_trace(traces, session->channels.items[i], 0, error));
    }
    return STRAND_OK;
}

/* A later point replaces the extreme that it outdoes. */
static void offer(Trace *trace, size_t bucket, double time, double value)
{
    double *times = trace->times + 2 * bucket;
    double *values = trace->values + 2 * bucket;
    const bool higher = value > values[0] && value > values[1];
    if (higher || (value < values[0] && value < values[1])) {
        const int kept = higher == (values[1] < values[0]);
        times[0] = times[kept];
        values[0] = values[kept];
    } else if (value != values[1]) {
        return;
    }
    times[1] = time;
    values[1] = value;
}

static void open_bucket(Trace *trace, size_t bucket, double time, double value)
{
    trace->times[2 * bucket] = trace->times[2 * bucket + 1] = time;
    trace->values[2 * bucket] = trace->values[2 * bucket + 1] = value;
}

static void merge_neighbours(Traces *traces)
{
    for (size_t bucket = 0; bucket < BUCKETS / 2; bucket++) {
        for (size_t t = 0; t < traces->traces.count; t++) {
            Trace *trace = &traces->traces.items[t];
            memmove(trace->times + 2 * bucket, trace->times + 4 * bucket, 2 * sizeof(double));
            memmove(trace->values + 2 * bucket, trace->values + 4 * bucket, 2 * sizeof(double));
            for (size_t i = 4 * bucket + 2; i < 4 * bucket + 4; i++) {
                offer(trace, bucket, trace->times[i], trace->values[i]);
            }
        }
        for (size_t t = 0; t < traces->trails.count; t++) {
            Trail *trail = &traces->trails.items[t];
            trail->x[bucket + 1] = trail->x[2 * bucket + 2];
            trail->y[bucket + 1] = trail->y[2 * bucket + 2];
        }
    }
    traces->count = BUCKETS / 2;
    traces->width *= 2;
}

void traces_follow(Traces *traces, const strand_world *world)
{
    const bool first = traces->count == 0;
    const bool full = first || traces->steps == traces->width;
    if (full && traces->count == BUCKETS) {
        merge_neighbours(traces);
    }
    traces->count += full;
    traces->steps = full ? 1 : traces->steps + 1;
    for (size_t t = 0; t < traces->traces.count; t++) {
        Trace *trace = &traces->traces.items[t];
        (full ? open_bucket : offer)(trace, traces->count - 1, strand_world_time(world),
                                     strand_channel_value(world, trace->channel));
    }
    for (size_t t = 0; t < traces->trails.count; t++) {
        Trail *trail = &traces->trails.items[t];
        for (size_t i = first ? 0 : traces->count; i <= traces->count; i++) {
            trail->x[i] = strand_channel_value(world, trail->channels[0]);
            trail->y[i] = strand_channel_value(world, trail->channels[1]);
        }
    }
}

void traces_free(Traces *traces)
{
    free(traces->traces.items);
    free(traces->trails.items);
}
