/* What reading a driver's log needs: first its header, then its rows. */
#pragma once

#include "scenario/csv.h"
#include "scenario/driver_log.h"

enum { CELL_SIZE = 128 };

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

/* Finds the delimiter and the columns, and leaves the cursor before the first row. */
Status log_read_header(LogReader *reader, Error *error);

/* Of a cell, also with a decimal comma or a typeset minus. */
bool log_parse_number(const char *cell, double *value);
