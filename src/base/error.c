#include "base/error.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(Error *error, Status status, const char *format, ...)
{
    if (!error) {
        return;
    }
    /* Through a copy, because an argument may be the earlier message. */
    char message[2 * sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    error->status = status;
    text_format(error->message, sizeof error->message, "%s", message);
}

void error_locate(Error *error, const char *format, ...)
{
    if (!error) {
        return;
    }
    char place[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    error_set(error, error->status, "%s: %s", place, error->message);
}
