/* Names and numbers in text. */
#pragma once

#include "base/error.h"

/* Formats into `out`, cutting between UTF-8 characters if need be. False if it was cut. */
PRINTF_LIKE(3) bool text_format(char *out, size_t size, const char *format, ...);
PRINTF_LIKE(3) bool text_append(char *out, size_t size, const char *format, ...);

/* A copy to `free`, or NULL if `text` is NULL or memory runs out. */
char *text_copy(const char *text);

/* Both ignore the case of ASCII letters. */
bool text_same(const char *a, const char *b);
bool text_ends_with(const char *text, const char *ending);

/* Finds the known name nearest to a wrong one: start with `{.wanted = name}`, offer each known
 * name, and read `best`. */
typedef struct Nearest {
    const char *wanted;
    const char *best;
    size_t distance;
} Nearest;

void nearest_offer(Nearest *nearest, const char *known);

/* For lists that end with NULL. The index is -1 if the label is not among them. */
int labels_count(const char *const *labels);
int labels_index(const char *const *labels, const char *label);

/* Writes "a, b or c". */
void labels_join(const char *const *labels, char *out, size_t size);
