/* Runs the strand program, or another, as a user would, and reads what it wrote. All texts hold
 * until the test program ends. */
#pragma once

#include <stddef.h>

typedef struct Launch {
    const char *program;          /* NULL for strand */
    const char *const *arguments; /* ends with NULL */
    const char *input;            /* for standard input, or NULL */
    const char *environment[4];   /* "NAME=VALUE" to set, "NAME" to unset */
    long file_limit;              /* bytes that any file may grow to, or 0 */
    const char *interrupt_at;     /* It gets Ctrl-C once this file is not empty; or NULL. */
} Launch;

typedef struct Outcome {
    int status; /* 128 and the signal if one ended it */
    const char *out, *err;
    double seconds; /* of the processor */
} Outcome;

/* It runs in the scratch folder, which also holds its cache. */
Outcome launch(const Launch *how);

#define ARGUMENTS(...) .arguments = ((const char *const[]){__VA_ARGS__, NULL})
#define STRAND(...) launch(&(Launch){ARGUMENTS(__VA_ARGS__)})

/* Fails unless it ended with that status and, if `part` is not NULL, that on standard error. */
#define assert_exit(outcome, status, part) check_exit(outcome, status, part, __FILE__, __LINE__)
#define assert_done(outcome) assert_exit(outcome, 0, NULL)
Outcome check_exit(Outcome outcome, int status, const char *part, const char *file, int line);

/* A file of the scratch folder. */
const char *scratch_read(const char *name);

int count_lines(const char *text);

/* From the start of line `index` to the text's end. Lines count from 0, or back from -1. */
const char *from_line(const char *text, int index);

/* Of a CSV text. Rows count from 0 below the header, or back from -1. */
double csv_number(const char *csv, int row, const char *column);
