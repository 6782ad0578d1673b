#include "support/check.h"

#include <stdio.h>

strand_error test_error;

void check_failed(const char *file, int line, const char *format, ...)
{
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fail_msg("%s:%d: %s", file, line, message);
    abort();
}

bool test_is_long(void)
{
    return getenv("STRAND_TEST_LONG") != NULL;
}

bool test_is_sanitized(void)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    return true;
#else
    return false;
#endif
}
