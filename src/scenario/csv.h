/* Splits delimited text into rows of cells, as spreadsheets and loggers write it. */
#pragma once

#include "scenario/limits.h"

#include <stdbool.h>
#include <stddef.h>

/* Without quotes and the spaces round it. It points into the text. */
typedef struct Cell {
    const char *start;
    size_t length;
} Cell;

typedef struct CsvRow {
    const char *start;
    int line;
    int count;       /* Up to the last cell that is not empty. */
    bool overflowed; /* It has more cells than there is room for. */
    bool unclosed;   /* A quote is never closed. */
    Cell cells[MOST_LOG_COLUMNS];
} CsvRow;

typedef struct CsvCursor {
    const char *at;
    int line;
} CsvCursor;

/* Skips empty rows and those that begin with "#". A space as the delimiter stands for any run of
 * blanks. False at the end of the text. */
bool csv_next_row(CsvCursor *cursor, char delimiter, CsvRow *row);

/* Cuts a cell that is too long, and returns false. A cell past the row's end is empty. */
bool csv_cell_text(const CsvRow *row, int column, char *out, size_t size);
