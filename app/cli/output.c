#include "cli/output.h"

#include "base/file.h"
#include "base/number.h"
#include "base/system.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Status cannot_write(Status status, const char *path, int fault, Error *error)
{
    return FAIL(error, status, "%s: cannot be written: %s", path, strerror(fault));
}

static Status check_entry_can_be_made(const char *path, const char *folder, Error *error)
{
    if (!path_is_folder(folder)) {
        return BAD_INPUT(error, "%s: cannot be written: there is no folder %s", path, folder);
    }
    return access(folder, W_OK | X_OK) == 0 ? STRAND_OK
                                            : cannot_write(STRAND_BAD_INPUT, path, errno, error);
}

Status output_check(const char *path, Error *error)
{
    if (strcmp(path, "-") == 0) {
        return STRAND_OK;
    }
    if (path_is_folder(path)) {
        return cannot_write(STRAND_BAD_INPUT, path, EISDIR, error);
    }
    if (access(path, W_OK) == 0) {
        return STRAND_OK;
    }
    if (errno != ENOENT) {
        return cannot_write(STRAND_BAD_INPUT, path, errno, error);
    }
    char folder[PATH_SIZE];
    path_folder(path, folder);
    return check_entry_can_be_made(path, folder, error);
}

Status output_check_folder(const char *path, Error *error)
{
    char folder[PATH_SIZE];
    if (!text_format(folder, sizeof folder, "%s", path)) {
        return cannot_write(STRAND_BAD_INPUT, path, ENAMETOOLONG, error);
    }
    while (system_entry(folder).type == ENTRY_MISSING && strcmp(folder, ".") != 0) {
        path_folder(folder, folder);
    }
    return check_entry_can_be_made(path, folder, error);
}

Status output_make_folder(const char *path, Error *error)
{
    char above[PATH_SIZE];
    path_folder(path, above);
    if (system_entry(above).type == ENTRY_MISSING && strcmp(above, path) != 0) {
        TRY(output_make_folder(above, error));
    }
    const int fault = mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO) == 0 ? 0 : errno;
    return path_is_folder(path) ? STRAND_OK : cannot_write(STRAND_IO_FAILED, path, fault, error);
}

static bool resolve(const char *path, char absolute[PATH_SIZE])
{
    if (system_entry(path).type != ENTRY_MISSING) {
        return path_is_file(path) && path_absolute(path, absolute);
    }
    char folder[PATH_SIZE];
    path_folder(path, folder);
    const char *slash = strrchr(path, '/');
    return path_absolute(folder, absolute) &&
           text_append(absolute, PATH_SIZE, "/%s", slash ? slash + 1 : path);
}

bool output_same_file(const char *a, const char *b)
{
    char first[PATH_SIZE];
    char second[PATH_SIZE];
    return resolve(a, first) && resolve(b, second) && strcmp(first, second) == 0;
}

/* Returns how many bytes went out. */
static size_t send_bytes(int descriptor, const char *bytes, size_t size)
{
    size_t sent = 0;
    while (sent < size) {
        const ssize_t count = write(descriptor, bytes + sent, size - sent);
        if (count < 0 && errno != EINTR) {
            break;
        }
        sent += count > 0 ? (size_t)count : 0;
    }
    return sent;
}

bool output_write_all(int descriptor, const void *bytes, size_t size)
{
    return send_bytes(descriptor, bytes, size) == size;
}

Status output_open(Output *output, const char *path, Error *error)
{
    const mode_t mode = S_IRUSR | S_IWUSR | S_IRGRP | S_IWGRP | S_IROTH | S_IWOTH;
    output->path = strcmp(path, "-") == 0 ? "standard output" : path;
    output->descriptor = strcmp(path, "-") == 0
                             ? STDOUT_FILENO
                             : open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode);
    output->is_open = output->descriptor >= 0;
    return output->is_open ? STRAND_OK : cannot_write(STRAND_BAD_INPUT, path, errno, error);
}

static void add_bytes(Output *output, const char *bytes, size_t size)
{
    if (!ARRAY_RESERVE(output->pending, output->pending.count + size + 1)) {
        output->out_of_memory = true;
        return;
    }
    memcpy(output->pending.items + output->pending.count, bytes, size);
    output->pending.count += size;
}

void output_text(Output *output, const char *text)
{
    add_bytes(output, text, strlen(text));
}

void output_number(Output *output, double value)
{
    char text[NUMBER_SIZE];
    output_text(output, value == 0 && !signbit(value) ? "0" : number_format(value, text));
}

/* A count of steps times the step is a hair off the decimal that it stands for. */
void output_time(Output *output, double time)
{
    enum { DIGITS = 14 };
    char text[NUMBER_SIZE];
    output_text(output, number_format_digits(time, DIGITS, text));
}

void output_json_number(Output *output, double value)
{
    if (isfinite(value)) {
        output_number(output, value);
    } else {
        output_text(output, "null");
    }
}

/* The length of the UTF-8 character at `at`, or 0 if it is none. */
static size_t character_length(const unsigned char *at)
{
    if (*at < 0x80) {
        return 1;
    }
    const size_t length = 2 + (size_t)(*at >= 0xE0) + (*at >= 0xF0);
    const bool overlong =
        *at < 0xC2 || (*at == 0xE0 && at[1] < 0xA0) || (*at == 0xF0 && at[1] < 0x90);
    const bool beyond =
        *at > 0xF4 || (*at == 0xED && at[1] > 0x9F) || (*at == 0xF4 && at[1] > 0x8F);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0U) != 0x80U) {
            return 0;
        }
    }
    return overlong || beyond ? 0 : length;
}

void output_json_text(Output *output, const char *text)
{
    output_text(output, "\"");
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        const size_t length = character_length(at);
        char escaped[8];
        if (length == 0 || *at < ' ') {
            text_format(escaped, sizeof escaped, "\\u%04x", length ? *at : 0xFFFDU);
            output_text(output, escaped);
        } else {
            output_text(output, *at == '"' || *at == '\\' ? "\\" : "");
            add_bytes(output, (const char *)at, length);
        }
        at += length ? length : 1;
    }
    output_text(output, "\"");
}

/* A spreadsheet would run a cell that begins like a formula. */
void output_csv_text(Output *output, const char *text)
{
    const bool formula = text[0] && strchr("=+-@\t\r", text[0]);
    if (!formula && !strpbrk(text, ",;\"\n\r")) {
        output_text(output, text);
        return;
    }
    output_text(output, formula ? "\"'" : "\"");
    for (const char *at = text; *at; at++) {
        add_bytes(output, at, 1);
        output_text(output, *at == '"' ? "\"" : "");
    }
    output_text(output, "\"");
}

/* Takes back the part of a line that went out before the disk was full. */
static Status give_up(Output *output, size_t sent, int fault, Error *error)
{
    while (sent > 0 && output->pending.items[sent - 1] != '\n') {
        sent--;
    }
    output->written += (int64_t)sent;
    const bool whole = output->descriptor == STDOUT_FILENO || !path_is_file(output->path) ||
                       ftruncate(output->descriptor, output->written) == 0;
    output->pending.count = 0;
    return FAIL(error, STRAND_IO_FAILED, "%s: cannot be written: %s%s", output->path,
                strerror(fault), whole ? "" : "; its last line may be cut");
}

Status output_flush(Output *output, Error *error)
{
    if (output->out_of_memory) {
        return NO_MEMORY(error);
    }
    const size_t sent =
        send_bytes(output->descriptor, output->pending.items, output->pending.count);
    if (sent < output->pending.count) {
        return give_up(output, sent, errno, error);
    }
    output->written += (int64_t)output->pending.count;
    output->pending.count = 0;
    output->flushed = system_seconds();
    return STRAND_OK;
}

Status output_end_line(Output *output, Error *error)
{
    enum { BLOCK = 65536 };
    const double longest_wait = 0.5; /* s, for whoever watches the file */
    output_text(output, "\n");
    if (output->pending.count < BLOCK && system_seconds() - output->flushed < longest_wait) {
        return STRAND_OK;
    }
    return output_flush(output, error);
}

Status output_close(Output *output, Error *error)
{
    Status status = output->is_open ? output_flush(output, error) : STRAND_OK;
    if (output->is_open && output->descriptor != STDOUT_FILENO && close(output->descriptor) != 0 &&
        status == STRAND_OK) {
        status = cannot_write(STRAND_IO_FAILED, output->path, errno, error);
    }
    free(output->pending.items);
    *output = (Output){0};
    return status;
}
