/* Paths and whole files. Paths are UTF-8 on every system. */
#pragma once

#include "base/error.h"

#include <stdio.h>

enum { PATH_SIZE = 4096 };

/* `name` under `folder`, or `name` alone if it is absolute or `folder` is NULL. Backslashes in
 * `name` count as slashes. False if the result is too long. */
bool path_join(const char *folder, const char *name, char path[PATH_SIZE]);

/* The folder that holds `path`, which may be `folder` itself. "." for a bare name. */
void path_folder(const char *path, char folder[PATH_SIZE]);

/* Without links, "." or "..". False if it doesn't exist. */
bool path_absolute(const char *path, char absolute[PATH_SIZE]);

bool path_is_file(const char *path);
bool path_is_folder(const char *path);

FILE *file_open(const char *path, const char *mode);

/* Followed by a zero byte that `size` doesn't count. Release `data` with `free`. */
typedef struct Bytes {
    char *data;
    size_t size;
} Bytes;

/* Refuses what is not a regular file, or is larger than `limit` bytes. */
Status file_read(const char *path, size_t limit, Bytes *bytes, Error *error);

/* The same for text as people save it. A byte-order mark, UTF-16, Windows-1252, CRLF and lone CR
 * all become plain UTF-8 with LF. */
Status file_read_text(const char *path, size_t limit, Bytes *text, Error *error);

/* Writes beside `path` and then renames, so that a failure leaves an earlier file whole. */
Status file_replace(const char *path, const void *data, size_t size, Error *error);
