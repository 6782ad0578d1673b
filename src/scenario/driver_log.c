#include "scenario/driver_log.h"

#include "base/number.h"
#include "base/text.h"
#include "scenario/log_reader.h"

#include <stdlib.h>
#include <string.h>

const char *const log_controls[] = {"steering", "throttle", "brake", NULL};

bool log_parse_number(const char *cell, double *value)
{
    static const char minus[] = "\xE2\x88\x92";
    char text[CELL_SIZE];
    const size_t sign = strncmp(cell, minus, 3) == 0 ? 2 : 0;
    memcpy(text, cell + sign, strlen(cell + sign) + 1);
    if (sign) {
        text[0] = '-';
    }
    char *comma = strchr(text, ',');
    if (comma) {
        *comma = '.';
    }
    return number_parse(text, value);
}

static Status read_number(LogReader *reader, const char *name, const char *text, double *value,
                          Error *error)
{
    if (!*text) {
        return REFUSE_ROW(reader, error, "%s is empty, but must be a number", name);
    }
    if (text_ends_with(text, "%")) {
        return REFUSE_ROW(reader, error, "%s is %s, but must not be in per cent: divide by 100",
                          name, text);
    }
    if (!log_parse_number(text, value)) {
        return REFUSE_ROW(reader, error, "%s is \"%s\", but must be a number", name, text);
    }
    const char mark = text[strcspn(text, ".,")];
    if (mark && reader->decimal_mark && mark != reader->decimal_mark) {
        return REFUSE_ROW(reader, error,
                          "%s is %s, while earlier numbers have \"%c\" as their decimal mark; use "
                          "one mark, and none between thousands",
                          name, text, reader->decimal_mark);
    }
    if (mark) {
        reader->decimal_mark = mark;
    }
    return STRAND_OK;
}

static Status read_control(LogReader *reader, int control, const char *text, double *value,
                           Error *error)
{
    const char *name = log_controls[control];
    const double low = control == 0 ? -1 : 0;
    TRY(read_number(reader, name, text, value, error));
    if (*value < low || *value > 1) {
        return REFUSE_ROW(reader, error, "%s is %s, but must be from %g to 1%s", name, text, low,
                          fabs(*value) > 1 ? "; if it is in per cent, divide by 100" : "");
    }
    return STRAND_OK;
}

/* The column `selector` goes by its labels alone, since its "2" is not the value 2. */
static Status read_switch(LogReader *reader, size_t index, const char *text, double *value,
                          Error *error)
{
    static const char *const flags[] = {"false", "true", "off", "on", "no", "yes", NULL};
    const strand_channel_info *info =
        strand_channel_describe(reader->loader->world, reader->log->channels.items[index]);
    *value = NAN;
    if (!*text) {
        return STRAND_OK;
    }
    const bool is_number = log_parse_number(text, value);
    if (info->labels && (!is_number || index == reader->log->selector)) {
        char label[NUMBER_SIZE];
        *value = labels_index(info->labels, is_number ? number_format(*value, label) : text);
        if (*value >= 0) {
            return STRAND_OK;
        }
        char known[256];
        labels_join(info->labels, known, sizeof known);
        return REFUSE_ROW(reader, error, "%s is \"%s\", but must be %s", info->name, text, known);
    }
    if (labels_index(flags, text) >= 0) {
        *value = labels_index(flags, text) % 2;
    } else {
        TRY(read_number(reader, info->name, text, value, error));
    }
    if (*value < info->min || *value > info->max || (info->labels && *value != floor(*value))) {
        return REFUSE_ROW(reader, error, "%s is %s, but must be %sfrom %g to %g", info->name, text,
                          info->labels ? "a whole number " : "", info->min, info->max);
    }
    return STRAND_OK;
}

static Status read_time(LogReader *reader, Error *error)
{
    DriverLog *log = reader->log;
    char text[CELL_SIZE];
    double time = 0;
    csv_cell_text(&reader->row, reader->time_column, text, sizeof text);
    TRY(read_number(reader, "time", text, &time, error));
    if (fabs(time) > LONGEST_TIME) {
        return REFUSE_ROW(reader, error, "time is %s, but must count the seconds from the start",
                          text);
    }
    if (log->times.count > 0 && time < log->times.items[log->times.count - 1]) {
        return REFUSE_ROW(reader, error, "time runs backwards, from %.10g to %s; it must rise",
                          log->times.items[log->times.count - 1], text);
    }
    return ARRAY_PUSH(log->times, time) ? STRAND_OK : NO_MEMORY(error);
}

static Status read_row(LogReader *reader, Error *error)
{
    DriverLog *log = reader->log;
    const CsvRow *row = &reader->row;
    if (row->unclosed) {
        return REFUSE_ROW(reader, error, "has a quote that is never closed");
    }
    if (row->count > reader->width || row->overflowed) {
        return REFUSE_ROW(
            reader, error, "has %d cells, but must have %d%s", row->count, reader->width,
            reader->delimiter == ',' ? "; decimal commas need semicolons between them" : "");
    }
    TRY(read_time(reader, error));
    for (size_t i = 0; i < log->channels.count; i++) {
        char text[CELL_SIZE];
        double value = 0;
        if (!csv_cell_text(row, reader->columns[i], text, sizeof text)) {
            return REFUSE_ROW(reader, error, "cell %d is too long", reader->columns[i] + 1);
        }
        TRY(log->vehicle && i < LOG_CONTROLS ? read_control(reader, (int)i, text, &value, error)
                                             : read_switch(reader, i, text, &value, error));
        if (log->cells.count == MOST_LOG_BYTES / 2) {
            return REFUSE_ROW(reader, error, "a log may have at most %d cells", MOST_LOG_BYTES / 2);
        }
        if (!ARRAY_PUSH(log->cells, value)) {
            return NO_MEMORY(error);
        }
    }
    return STRAND_OK;
}

static Status read_all(LogReader *reader, Error *error)
{
    TRY(log_read_header(reader, error));
    while (csv_next_row(&reader->cursor, reader->delimiter, &reader->row)) {
        const Cell header = reader->header;
        if (!header.start || strncmp(reader->row.start, header.start, header.length) != 0) {
            TRY(read_row(reader, error));
        }
    }
    if (reader->log->times.count == 0) {
        return REFUSE_ROW(reader, error, "has no rows below its header");
    }
    return STRAND_OK;
}

Status driver_log_read(Loader *loader, const char *path, DriverLog *log, Error *error)
{
    LogReader *reader = arena_take(&loader->arena, 1, sizeof *reader);
    if (!reader) {
        return NO_MEMORY(error);
    }
    Bytes text;
    TRY(file_read_text(path, MOST_LOG_BYTES, &text, error));
    reader->loader = loader;
    reader->path = path;
    reader->log = log;
    log->selector = SIZE_MAX;
    reader->cursor = (CsvCursor){text.data, 1};
    const Status status = read_all(reader, error);
    free(text.data);
    return status;
}

void driver_log_release(DriverLog *log)
{
    free(log->channels.items);
    free(log->times.items);
    free(log->cells.items);
}
