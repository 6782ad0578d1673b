#include "base/text.h"
#include "scenario/log_reader.h"

#include <string.h>

enum { TIME = LOG_CONTROLS, REQUIRED, MOST_TITLE_ROWS = 200 };

/* The comma comes last, because it may be a decimal mark between any of the others. */
static const char DELIMITERS[] = "\t;| ,";

typedef struct Heading {
    char name[CELL_SIZE];
    char unit[CELL_SIZE];
} Heading;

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

static bool is_all_numbers(const CsvRow *row)
{
    char text[CELL_SIZE];
    double value = 0;
    for (int i = 0; i < row->count; i++) {
        if (!csv_cell_text(row, i, text, sizeof text) || !log_parse_number(text, &value)) {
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
        if (log_parse_number(text, &value)) {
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
    static const char *const seconds[] = {"", "-", "s", "sec", "secs", "seconds", NULL};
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

/* A logger may write the units in a row of their own. */
static Status read_units(LogReader *reader, Error *error)
{
    static const char *const units[] = {"s", "ms", "sec", "-", "", NULL};
    CsvCursor below = reader->cursor;
    if (!csv_next_row(&below, reader->delimiter, &reader->row) || !is_all_words(&reader->row)) {
        return STRAND_OK;
    }
    for (int role = reader->log->vehicle ? 0 : TIME; role < REQUIRED; role++) {
        char cell[CELL_SIZE];
        csv_cell_text(&reader->row, role == TIME ? reader->time_column : reader->columns[role],
                      cell, sizeof cell);
        const char *unit = cell + strspn(cell, "([");
        Heading heading;
        text_format(heading.name, sizeof heading.name, "%s",
                    role == TIME ? "time" : log_controls[role]);
        text_format(heading.unit, sizeof heading.unit, "%.*s", (int)strcspn(unit, ")]"), unit);
        if (role == TIME && labels_index(units, heading.unit) < 0) {
            return STRAND_OK;
        }
        TRY(check_unit(reader, &heading, role, error));
    }
    reader->cursor = below;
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
    TRY(add_other_columns(reader, error));
    return read_units(reader, error);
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

Status log_read_header(LogReader *reader, Error *error)
{
    bool has_header = false;
    TRY(find_start(reader, &has_header, error));
    return has_header ? read_header(reader, error) : assume_header(reader, error);
}
