/* A file of lines that only ever holds whole ones. "-" is standard output. */
#pragma once

#include "base/array.h"
#include "base/error.h"

/* Starts as `{0}`. Writes are gathered until a line is ended, and report their failure then. */
typedef struct Output {
    const char *path;
    bool is_open;
    bool out_of_memory;
    int descriptor;
    int64_t written;
    double flushed; /* s on the wall clock */
    ARRAY(char) pending;
} Output;

/* Refuses a path that cannot be written, and touches nothing. */
Status output_check(const char *path, Error *error);

/* The same for a folder, which need not exist yet. */
Status output_check_folder(const char *path, Error *error);

/* Makes a folder and those above it. */
Status output_make_folder(const char *path, Error *error);

/* Whether both name one regular file, whether or not it exists yet. */
bool output_same_file(const char *a, const char *b);

/* For bytes that are not lines. False, with errno set, if not all were written. */
bool output_write_all(int descriptor, const void *bytes, size_t size);

Status output_open(Output *output, const char *path, Error *error);

void output_text(Output *output, const char *text);

/* With the digits that read back as the same bits. */
void output_number(Output *output, double value);
void output_time(Output *output, double time);

/* These quote a user's text so that it stays text. */
void output_json_text(Output *output, const char *text);
void output_csv_text(Output *output, const char *text);

/* Null if it is not finite. */
void output_json_number(Output *output, double value);

Status output_end_line(Output *output, Error *error);
Status output_flush(Output *output, Error *error);

/* Flushes, and releases all. It need not have been opened. */
Status output_close(Output *output, Error *error);
