/* --record-inputs: an `inputs` file that repeats the run.
 *
 * The first vehicle's controls are read after each step, whoever set them. Any other input gets a
 * column once a driver sets it, with a cell only in the rows where that happened. The columns are
 * known only at the end, and a rewind takes rows back, so the file is written last.
 */
#include "base/vec.h"
#include "cli/output.h"
#include "cli/session.h"

#include <stdlib.h>
#include <string.h>

static const char *const CONTROLS[] = {"steering", "throttle", "brake", "selector", "locks"};
enum { SELECTOR = 3, CONTROL_COUNT = COUNT_OF(CONTROLS) };

typedef struct Row {
    int64_t step;
    double controls[CONTROL_COUNT];
} Row;

typedef struct Touch {
    int64_t step;
    size_t column;
    double value;
} Touch;

typedef struct InputsSink {
    Output output;
    const char *vehicle;                    /* or NULL */
    strand_channel controls[CONTROL_COUNT]; /* -1 for those that it lacks */
    strand_channel autopilot;               /* likewise */
    strand_channel own_log;       /* The switch of its `inputs`, which a replay must leave on. */
    bool just_set[CONTROL_COUNT]; /* by a driver, since the last step */
    ARRAY(strand_channel) others;
    ARRAY(Row) rows; /* one for each step at which something changed */
    ARRAY(Touch) touches;
    size_t first_touches; /* Those that outlast a reset. */
    uint32_t epoch;
    int64_t end; /* The first step that is not recorded. */
} InputsSink;

static Status begin(void *user, Session *session, const char *path, Error *error)
{
    (void)session;
    return output_open(&((InputsSink *)user)->output, path, error);
}

/* After a reset or a rewind, what was recorded from `step` on has not happened. */
static void forget_undone(InputsSink *sink, const strand_world *world, int64_t step)
{
    if (sink->epoch == strand_world_epoch(world)) {
        return;
    }
    sink->epoch = strand_world_epoch(world);
    sink->end = step;
    while (sink->rows.count > 0 && sink->rows.items[sink->rows.count - 1].step >= step) {
        sink->rows.count--;
    }
    while (sink->touches.count > sink->first_touches &&
           sink->touches.items[sink->touches.count - 1].step >= step) {
        sink->touches.count--;
    }
}

static Status add_touch(InputsSink *sink, const strand_world *world, strand_channel channel,
                        Error *error)
{
    Touch touch = {.step = strand_world_steps(world),
                   .value = strand_channel_value(world, channel)};
    forget_undone(sink, world, touch.step);
    while (touch.column < sink->others.count && sink->others.items[touch.column] != channel) {
        touch.column++;
    }
    const bool listed = touch.column < sink->others.count || ARRAY_PUSH(sink->others, channel);
    return listed && ARRAY_PUSH(sink->touches, touch) ? STRAND_OK : NO_MEMORY(error);
}

/* In a replay the controls' columns rest while the autopilot drives. So a control that is set
 * under it, or just as it takes over, needs a column of the other kind. */
static Status input(void *user, Session *session, strand_channel channel, Error *error)
{
    InputsSink *sink = user;
    const strand_world *world = session->world;
    const bool autopilot_drives = strand_channel_value(world, sink->autopilot) > 0;
    if (channel == sink->own_log) {
        return STRAND_OK;
    }
    for (int i = 0; i < CONTROL_COUNT; i++) {
        if (sink->controls[i] == channel && !(i == SELECTOR && autopilot_drives)) {
            sink->just_set[i] = true;
            return STRAND_OK;
        }
        if (channel == sink->autopilot && autopilot_drives && sink->just_set[i]) {
            TRY(add_touch(sink, world, sink->controls[i], error));
        }
    }
    return add_touch(sink, world, channel, error);
}

/* A scenario with `inputs` starts with its autopilot off, so the first row tells how it was. */
static Status prepare(void *user, Session *session, Error *error)
{
    InputsSink *sink = user;
    if (argument_text(session->arguments, "load")) {
        return BAD_INPUT(error, "--record-inputs: cannot go with --load, since a saved world "
                                "doesn't tell what was driven before");
    }
    sink->vehicle = strand_world_list(session->world, "vehicle", 0, NULL);
    for (int i = 0; i < CONTROL_COUNT; i++) {
        sink->controls[i] = session_channel(session, sink->vehicle, CONTROLS[i]);
    }
    sink->autopilot = session_channel(session, sink->vehicle, "autopilot");
    sink->own_log = sink->vehicle ? session_channel(session, "inputs", sink->vehicle) : -1;
    sink->epoch = strand_world_epoch(session->world);
    TRY(sink->autopilot >= 0 ? input(sink, session, sink->autopilot, error) : STRAND_OK);
    sink->first_touches = sink->touches.count;
    return STRAND_OK;
}

static Status step(void *user, Session *session, Error *error)
{
    InputsSink *sink = user;
    Row row = {.step = strand_world_steps(session->world) - 1};
    forget_undone(sink, session->world, row.step);
    sink->end = row.step + 1;
    for (int i = 0; i < CONTROL_COUNT; i++) {
        sink->just_set[i] = false;
        row.controls[i] =
            sink->controls[i] < 0 ? 0 : strand_channel_value(session->world, sink->controls[i]);
    }
    const bool touched =
        sink->touches.count > 0 && sink->touches.items[sink->touches.count - 1].step == row.step;
    if (!touched && sink->rows.count > 0 &&
        memcmp(row.controls, sink->rows.items[sink->rows.count - 1].controls,
               sizeof row.controls) == 0) {
        return STRAND_OK;
    }
    return ARRAY_PUSH(sink->rows, row) ? STRAND_OK : NO_MEMORY(error);
}

static Status write_header(InputsSink *sink, const strand_world *world, Error *error)
{
    output_text(&sink->output, "time");
    for (int i = 0; i < CONTROL_COUNT; i++) {
        if (sink->controls[i] >= 0) {
            output_text(&sink->output, ",");
            output_text(&sink->output, CONTROLS[i]);
        }
    }
    for (size_t i = 0; i < sink->others.count; i++) {
        output_text(&sink->output, ",");
        output_csv_text(&sink->output, strand_channel_describe(world, sink->others.items[i])->name);
    }
    return output_end_line(&sink->output, error);
}

static void write_controls(InputsSink *sink, const strand_world *world, const Row *row)
{
    for (int i = 0; i < CONTROL_COUNT; i++) {
        const strand_channel_info *info = strand_channel_describe(world, sink->controls[i]);
        if (!info) {
            continue;
        }
        output_text(&sink->output, ",");
        if (i == SELECTOR) {
            output_text(&sink->output, info->labels[(int)row->controls[i]]);
        } else {
            output_number(&sink->output, row->controls[i]);
        }
    }
}

/* `*touch` is the first that is not written yet. */
static Status write_row(InputsSink *sink, const Session *session, const Row *row, int64_t step,
                        size_t *touch, Error *error)
{
    output_time(&sink->output, (double)step * session->step);
    write_controls(sink, session->world, row);
    const size_t first = *touch;
    while (*touch < sink->touches.count && sink->touches.items[*touch].step == step) {
        ++*touch;
    }
    for (size_t column = 0; column < sink->others.count; column++) {
        output_text(&sink->output, ",");
        for (size_t i = *touch; i-- > first;) {
            if (sink->touches.items[i].column == column) {
                output_number(&sink->output, sink->touches.items[i].value);
                break;
            }
        }
    }
    return output_end_line(&sink->output, error);
}

/* Controls are interpolated, so one that is held is written again just before it changes. */
static Status end(void *user, Session *session, Error *error)
{
    InputsSink *sink = user;
    forget_undone(sink, session->world, strand_world_steps(session->world));
    TRY(write_header(sink, session->world, error));
    size_t touch = 0;
    for (size_t i = 0; i < sink->rows.count; i++) {
        const Row *row = &sink->rows.items[i];
        const int64_t until = i + 1 < sink->rows.count ? row[1].step - 1 : sink->end;
        TRY(write_row(sink, session, row, row->step, &touch, error));
        if (until > row->step) {
            TRY(write_row(sink, session, row, until, &touch, error));
        }
    }
    return output_close(&sink->output, error);
}

static void release(void *user)
{
    InputsSink *sink = user;
    (void)output_close(&sink->output, NULL);
    free(sink->others.items);
    free(sink->rows.items);
    free(sink->touches.items);
}

const SinkType inputs_sink = {.option = "record-inputs",
                              .sees_unseen = true,
                              .size = sizeof(InputsSink),
                              .prepare = prepare,
                              .begin = begin,
                              .step = step,
                              .input = input,
                              .end = end,
                              .release = release};
