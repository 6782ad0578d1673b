#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Drops a UTF-8 character that lacks its last bytes. */
static void drop_cut_character(char *text, size_t length)
{
    size_t start = length;
    while (start > 0 && ((unsigned char)text[start - 1] & 0xC0U) == 0x80U) {
        start--;
    }
    if (start == 0) {
        return;
    }
    const unsigned char lead = (unsigned char)text[start - 1];
    const size_t needed = (size_t)(lead >= 0xC0U) + (lead >= 0xE0U) + (lead >= 0xF0U);
    if (length - start < needed) {
        text[start - 1] = '\0';
    }
}

static bool format_list(char *out, size_t size, const char *format, va_list arguments)
{
    const int length = vsnprintf(out, size, format, arguments);
    if (length >= 0 && (size_t)length < size) {
        return true;
    }
    if (length >= 0 && size > 0) {
        drop_cut_character(out, size - 1);
    }
    return false;
}

bool text_format(char *out, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const bool whole = format_list(out, size, format, arguments);
    va_end(arguments);
    return whole;
}

bool text_append(char *out, size_t size, const char *format, ...)
{
    const size_t used = strlen(out);
    va_list arguments;
    va_start(arguments, format);
    const bool whole = format_list(out + used, size - used, format, arguments);
    va_end(arguments);
    return whole;
}

char *text_copy(const char *text)
{
    if (!text) {
        return NULL;
    }
    const size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

/* Not tolower, which follows the host's locale. */
static int folded(char letter)
{
    const int code = (unsigned char)letter;
    return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
}

bool text_same(const char *a, const char *b)
{
    while (*a && folded(*a) == folded(*b)) {
        a++;
        b++;
    }
    return folded(*a) == folded(*b);
}

bool text_ends_with(const char *text, const char *ending)
{
    const size_t length = strlen(text);
    return length >= strlen(ending) && text_same(text + length - strlen(ending), ending);
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Levenshtein's distance between the names' beginnings, whatever their case. */
static size_t edit_distance(const char *a, const char *b)
{
    enum { COMPARED = 128 };
    const size_t length = least(strlen(b), COMPARED);
    size_t row[COMPARED + 1];
    for (size_t j = 0; j <= COMPARED; j++) {
        row[j] = j;
    }
    for (size_t i = 0; i < COMPARED && a[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t replaced = diagonal + (folded(a[i]) != folded(b[j - 1]));
            diagonal = row[j];
            row[j] = least(replaced, least(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

void nearest_offer(Nearest *nearest, const char *known)
{
    const size_t distance = edit_distance(nearest->wanted, known);
    if (!nearest->best || distance < nearest->distance) {
        nearest->best = known;
        nearest->distance = distance;
    }
}

int labels_count(const char *const *labels)
{
    int count = 0;
    while (labels[count]) {
        count++;
    }
    return count;
}

int labels_index(const char *const *labels, const char *label)
{
    for (int i = 0; labels[i]; i++) {
        if (text_same(labels[i], label)) {
            return i;
        }
    }
    return -1;
}

void labels_join(const char *const *labels, char *out, size_t size)
{
    out[0] = '\0';
    for (int i = 0; labels[i]; i++) {
        const char *before = labels[i + 1] ? ", " : " or ";
        text_append(out, size, "%s%s", i > 0 ? before : "", labels[i]);
    }
}
