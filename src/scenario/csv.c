#include "scenario/csv.h"

#include "base/text.h"

#include <string.h>

static const char NO_BREAK_SPACE[] = "\xC2\xA0";

static Cell trimmed(const char *start, const char *end)
{
    while (start < end && (*start == ' ' || *start == '\t' || !strncmp(start, NO_BREAK_SPACE, 2))) {
        start += *start == NO_BREAK_SPACE[0] ? 2 : 1;
    }
    while (start < end && (end[-1] == ' ' || end[-1] == '\t' ||
                           (end - start >= 2 && !strncmp(end - 2, NO_BREAK_SPACE, 2)))) {
        end -= end[-1] == NO_BREAK_SPACE[1] ? 2 : 1;
    }
    return (Cell){start, start < end ? (size_t)(end - start) : 0};
}

/* From an opening quote to its partner, or NULL. Two in a row stand for one. */
static const char *closing_quote(const char *quote)
{
    const char *at = strchr(quote + 1, '"');
    while (at && at[1] == '"') {
        at = strchr(at + 2, '"');
    }
    return at;
}

static Cell next_cell(CsvCursor *cursor, const char *stops, CsvRow *row)
{
    const char *start = cursor->at + strspn(cursor->at, " ");
    const char *close = *start == '"' ? closing_quote(start) : NULL;
    row->unclosed |= *start == '"' && !close;
    for (const char *at = start; close && at < close; at++) {
        cursor->line += *at == '\n';
    }
    const char *rest = close ? close + 1 : start;
    cursor->at = rest + strcspn(rest, stops);
    const bool quoted = close && trimmed(rest, cursor->at).length == 0;
    return quoted ? trimmed(start + 1, close) : trimmed(start, cursor->at);
}

static void split_row(CsvCursor *cursor, char delimiter, CsvRow *row)
{
    const char stops[] = {'\n', delimiter, delimiter == ' ' ? '\t' : '\0', '\0'};
    for (int column = 0;; column++) {
        cursor->at += delimiter == ' ' ? strspn(cursor->at, " \t") : 0;
        const Cell cell = next_cell(cursor, stops, row);
        if (column < MOST_LOG_COLUMNS) {
            row->cells[column] = cell;
            row->count = cell.length > 0 ? column + 1 : row->count;
        } else {
            row->overflowed = true;
        }
        if (*cursor->at == '\0' || *cursor->at == '\n' || row->overflowed) {
            return;
        }
        cursor->at++;
    }
}

/* A row may also begin with a spreadsheet's "#N/A" or "#DIV/0!", and must not be lost then. */
static bool is_comment(const char *line, char delimiter)
{
    const size_t fault = strspn(line, "#ABCDEFGHIJKLMNOPQRSTUVWXYZ/0!?");
    return *line == '#' && (fault < strlen("#N/A") || line[fault] != delimiter || delimiter == ' ');
}

bool csv_next_row(CsvCursor *cursor, char delimiter, CsvRow *row)
{
    row->count = 0;
    row->overflowed = row->unclosed = false;
    while (row->count == 0 && *cursor->at) {
        row->start = cursor->at;
        row->line = cursor->line;
        if (!is_comment(cursor->at, delimiter)) {
            split_row(cursor, delimiter, row);
        }
        cursor->at += strcspn(cursor->at, "\n");
        cursor->at += *cursor->at == '\n';
        cursor->line++;
    }
    return row->count > 0;
}

bool csv_cell_text(const CsvRow *row, int column, char *out, size_t size)
{
    const Cell cell = column < row->count ? row->cells[column] : (Cell){"", 0};
    if (cell.length >= size) {
        return text_format(out, size, "%.*s", (int)size, cell.start);
    }
    memcpy(out, cell.start, cell.length);
    out[cell.length] = '\0';
    return true;
}
