#include "scenario/driver_log.h"

#include "base/number.h"
#include "base/text.h"
#include "scenario/csv.h"

#include <stdlib.h>
#include <string.h>

const char *const log_controls[] = {"steering", "throttle", "brake", NULL};

enum { CELL_SIZE = 128, TIME = LOG_CONTROLS, REQUIRED, MOST_TITLE_ROWS = 200 };

static const char DELIMITERS[] = "\t;| ,";

typedef struct Heading {
    char name[CELL_SIZE];
    char unit[CELL_SIZE];
} Heading;

typedef struct LogReader {
    Loader *loader;
    const char *path;
    DriverLog *log;
    CsvCursor cursor;
    char delimiter;
    char decimal_mark; /* The first that was met, or 0. */
    int width;         /* of the header */
    Cell header;       /* Its whole line, which files that were joined repeat. */
    int time_column;
    int columns[MOST_LOG_COLUMNS]; /* in the file, for each of the log's channels */
    CsvRow row;
} LogReader;

#define REFUSE_ROW(reader, error, ...)                \
    (error_set(error, STRAND_BAD_INPUT, __VA_ARGS__), \
     error_locate(error, "%s:%d", (reader)->path, (reader)->row.line), STRAND_BAD_INPUT)

/* Splits "Throttle (%)" and "time_ms". */
static Heading read_heading(const CsvRow *row, int column)
{
    static const char *const suffixes[] = {"s", "ms", "pct", "percent", "deg", "rad", NULL};
    Heading heading = {0};
    csv_cell_text(row, column, heading.name, sizeof heading.name);
    size_t end = strcspn(heading.name, "([/%");
    const char *suffix = strrchr(heading.name, '_');
    if (suffix && labels_index(suffixes, suffix + 1) >= 0 && !strchr(heading.name, '.')) {
        end = (size_t)(suffix - heading.name);
    }
    const char *unit = heading.name + end + strspn(heading.name + end, "([/_ ");
    text_format(heading.unit, sizeof heading.unit, "%.*s", (int)strcspn(unit, ")]"), unit);
    while (end > 0 && heading.name[end - 1] == ' ') {
        end--;
    }
    heading.name[end] = '\0';
    return heading;
}

/* One of the controls, TIME, or -1. A `--csv` output, with "car.throttle", is a log too. */
static int required_column(const DriverLog *log, const char *name)
{
    const size_t prefix = log->vehicle ? strlen(log->vehicle) : 0;
    if (text_same(name, "time") || text_same(name, "t")) {
        return TIME;
    }
    if (!log->vehicle) {
        return -1;
    }
    name += strncmp(name, log->vehicle, prefix) == 0 && name[prefix] == '.' ? prefix + 1 : 0;
    return labels_index(log_controls, text_same(name, "braking") ? "brake" : name);
}

/* Also with a decimal comma or a typeset minus. */
static bool parse_number(const char *cell, double *value)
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

static bool is_all_numbers(const CsvRow *row)
{
    char text[CELL_SIZE];
    double value = 0;
    for (int i = 0; i < row->count; i++) {
        if (!csv_cell_text(row, i, text, sizeof text) || !parse_number(text, &value)) {
            return false;
        }
    }
    return row->count >= REQUIRED;
}

static int count_headings(const LogReader *reader)
{
    int count = 0;
    for (int i = 0; i < reader->row.count; i++) {
        const Heading heading = read_heading(&reader->row, i);
        count += required_column(reader->log, heading.name) >= 0 ||
                 (!reader->log->vehicle && strchr(heading.name, '.') && count > 0);
    }
    return count;
}

static bool is_all_words(const CsvRow *row)
{
    char text[CELL_SIZE];
    double value = 0;
    for (int i = 0; i < row->count; i++) {
        csv_cell_text(row, i, text, sizeof text);
        if (parse_number(text, &value)) {
            return false;
        }
    }
    return true;
}

/* Words that stand over the numbers one for one are a header, in a language that is not known. */
static Status check_no_header(LogReader *reader, CsvCursor above, Error *error)
{
    const int width = reader->row.count;
    if (above.at && csv_next_row(&above, reader->delimiter, &reader->row) &&
        reader->row.count == width && is_all_words(&reader->row)) {
        return REFUSE_ROW(reader, error, "the header must name time, steering, throttle and brake");
    }
    return STRAND_OK;
}

/* Leaves the cursor before the header, or before the first row of numbers if there is none. A title
 * may mention a column or two, so the row that names most of them counts, even as a comment. */
static Status find_start(LogReader *reader, bool *has_header, Error *error)
{
    CsvCursor line = reader->cursor;
    CsvCursor above = {0};
    int most = 0;
    for (int i = 0; i < MOST_TITLE_ROWS && *line.at && most < REQUIRED; i++) {
        const CsvCursor start = {line.at + strspn(line.at, "#"), line.line};
        for (const char *delimiter = DELIMITERS; *delimiter; delimiter++) {
            CsvCursor cursor = start;
            if (!csv_next_row(&cursor, *delimiter, &reader->row) || reader->row.line != line.line) {
                break;
            }
            const int count = count_headings(reader);
            const bool numbers = *line.at != '#' && is_all_numbers(&reader->row);
            if (count > most || (numbers && most < 2)) {
                most = count;
                reader->cursor = start;
                reader->delimiter = *delimiter;
            }
            if (numbers) {
                *has_header = most > 0;
                return *has_header ? STRAND_OK : check_no_header(reader, above, error);
            }
        }
        above = *line.at == '\n' || *line.at == '#' ? above : line;
        line.at += strcspn(line.at, "\n");
        line.at += *line.at == '\n';
        line.line++;
    }
    *has_header = true;
    if (most == 0) {
        return BAD_INPUT(error, "%s:1: has no header; it must be time,steering,throttle,brake",
                         reader->path);
    }
    return STRAND_OK;
}

static Status add_column(LogReader *reader, int column, strand_channel channel, Error *error)
{
    reader->columns[reader->log->channels.count] = column;
    return ARRAY_PUSH(reader->log->channels, channel) ? STRAND_OK : NO_MEMORY(error);
}

/* The input of that name, whatever its case, or -1. A bare name is the vehicle's. */
static strand_channel find_input(const LogReader *reader, const char *name)
{
    const strand_world *world = reader->loader->world;
    const char *vehicle = strchr(name, '.') ? NULL : reader->log->vehicle;
    char whole[2 * CELL_SIZE];
    text_format(whole, sizeof whole, "%s%s%s", vehicle ? vehicle : "", vehicle ? "." : "", name);
    for (strand_channel channel = 0; channel < strand_channel_count(world); channel++) {
        const strand_channel_info *info = strand_channel_describe(world, channel);
        if (info->input && text_same(info->name, whole)) {
            return channel;
        }
    }
    return -1;
}

static Status check_unit(const LogReader *reader, const Heading *heading, int role, Error *error)
{
    static const char *const seconds[] = {"", "s", "sec", "secs", "seconds", NULL};
    static const char *const per_cent[] = {"%", "pct", "percent", "per cent", NULL};
    static const char *const angles[] = {"deg", "degrees", "°", "rad", NULL};
    if (role == TIME && labels_index(seconds, heading->unit) < 0) {
        return REFUSE_ROW(reader, error, "time is in %s, but must be in seconds", heading->unit);
    }
    if (labels_index(per_cent, heading->unit) >= 0) {
        return REFUSE_ROW(reader, error,
                          "%s is in per cent, but must reach 1 at most: divide by 100",
                          heading->name);
    }
    if (labels_index(angles, heading->unit) >= 0) {
        return REFUSE_ROW(reader, error, "%s is an angle, but must be from -1 to 1 of full lock",
                          heading->name);
    }
    return STRAND_OK;
}

/* Beside "throttle", "car.throttle" is one more input that switches at its row. */
static int role_in_header(const LogReader *reader, const char *name)
{
    const int role = required_column(reader->log, name);
    for (int i = 0; i < reader->row.count && role >= 0 && strchr(name, '.'); i++) {
        const Heading other = read_heading(&reader->row, i);
        if (!strchr(other.name, '.') && required_column(reader->log, other.name) == role) {
            return -1;
        }
    }
    return role;
}

static Status find_required(LogReader *reader, int role, int *column, Error *error)
{
    const char *wanted = role == TIME ? "time" : log_controls[role];
    *column = -1;
    for (int i = 0; i < reader->row.count; i++) {
        const Heading heading = read_heading(&reader->row, i);
        if (role_in_header(reader, heading.name) != role) {
            continue;
        }
        if (*column >= 0) {
            return REFUSE_ROW(reader, error, "columns %d and %d both stand for %s; keep one",
                              *column + 1, i + 1, wanted);
        }
        *column = i;
        TRY(check_unit(reader, &heading, role, error));
    }
    if (*column < 0) {
        return REFUSE_ROW(reader, error,
                          "lacks the column \"%s\"; the header must name time, steering, throttle "
                          "and brake",
                          wanted);
    }
    return STRAND_OK;
}

static Status add_other_columns(LogReader *reader, Error *error)
{
    char unused[256] = "";
    for (int i = 0; i < reader->row.count; i++) {
        const Heading heading = read_heading(&reader->row, i);
        if (role_in_header(reader, heading.name) >= 0 || !heading.name[0]) {
            continue;
        }
        const strand_channel channel = find_input(reader, heading.name);
        if (channel < 0) {
            text_append(unused, sizeof unused, "%s%s", *unused ? ", " : "", heading.name);
            continue;
        }
        const bool is_selector = text_same(heading.name, "selector");
        for (size_t j = reader->log->vehicle ? LOG_CONTROLS : 0; j < reader->log->channels.count;
             j++) {
            if (reader->log->channels.items[j] == channel &&
                is_selector == (j == reader->log->selector)) {
                return REFUSE_ROW(reader, error, "has the column %s twice; keep one", heading.name);
            }
        }
        if (is_selector) {
            reader->log->selector = reader->log->channels.count;
        }
        TRY(add_column(reader, i, channel, error));
    }
    if (*unused) {
        loader_note(reader->loader, true, NULL,
                    "%s:%d: these columns are no inputs, and not used: %s", reader->path,
                    reader->row.line, unused);
    }
    return STRAND_OK;
}

static Status read_header(LogReader *reader, Error *error)
{
    reader->header = (Cell){reader->cursor.at, strcspn(reader->cursor.at, "\n") + 1};
    csv_next_row(&reader->cursor, reader->delimiter, &reader->row);
    reader->width = reader->row.count;
    TRY(find_required(reader, TIME, &reader->time_column, error));
    for (int role = 0; role < LOG_CONTROLS && reader->log->vehicle; role++) {
        int column = 0;
        TRY(find_required(reader, role, &column, error));
        TRY(add_column(reader, column, find_input(reader, log_controls[role]), error));
    }
    return add_other_columns(reader, error);
}

/* Chrono's driver files have time, steering, throttle and brake, and maybe a clutch. */
static Status assume_header(LogReader *reader, Error *error)
{
    CsvCursor first = reader->cursor;
    csv_next_row(&first, reader->delimiter, &reader->row);
    reader->width = reader->row.count;
    if (!reader->log->vehicle || reader->width > REQUIRED + 1) {
        return REFUSE_ROW(reader, error, "has %d columns and no header to say which is which",
                          reader->width);
    }
    loader_note(reader->loader, false, NULL,
                "%s: has no header; its columns are taken as time, steering, throttle, brake%s",
                reader->path, reader->width > REQUIRED ? " and a clutch, which is not used" : "");
    for (int role = 0; role < LOG_CONTROLS; role++) {
        TRY(add_column(reader, role + 1, find_input(reader, log_controls[role]), error));
    }
    return STRAND_OK;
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
    if (!parse_number(text, value)) {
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
    const bool is_number = parse_number(text, value);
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
    bool has_header = false;
    TRY(find_start(reader, &has_header, error));
    TRY(has_header ? read_header(reader, error) : assume_header(reader, error));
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
