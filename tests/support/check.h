/* cmocka, and the assertions that all tests share. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/vec.h"

#include <stdlib.h>
#include <string.h>

/* Defines a test: `TEST(a_plate_sinks_as_bekker_says) { ... }`. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* Defines `main`: `RUN_TESTS(CASE(first), CASE(second))`. An argument picks tests by a pattern. */
#define CASE(name) cmocka_unit_test(name)
#define RUN_TESTS(...)                                    \
    int main(int argc, char **argv)                       \
    {                                                     \
        if (argc > 1) {                                   \
            cmocka_set_test_filter(argv[1]);              \
        }                                                 \
        const struct CMUnitTest tests[] = {__VA_ARGS__};  \
        return cmocka_run_group_tests(tests, NULL, NULL); \
    }

/* Fails the test. Unlike cmocka's own, the analyser knows that it doesn't return. */
__attribute__((noreturn, format(printf, 3, 4))) void check_failed(const char *file, int line,
                                                                  const char *format, ...);

static inline void check_between(double value, double low, double high, const char *text,
                                 const char *file, int line)
{
    if (!(value >= low && value <= high)) {
        check_failed(file, line, "%s is %.9g, not within %.9g to %.9g", text, value, low, high);
    }
}

static inline void check_near(double value, double expected, double tolerance, const char *text,
                              const char *file, int line)
{
    check_between(value, expected - tolerance, expected + tolerance, text, file, line);
}

#define assert_that(condition) \
    ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, "%s is false", #condition))
#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance) \
    check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define assert_within_percent(value, expected, percent) \
    assert_near(value, expected, fabs(expected) * (percent) / 100.0)
#define assert_vec_near(value, expected, tolerance) \
    assert_between(vec_distance(value, expected), 0, tolerance)

#define assert_contains(text, part) \
    (strstr(text, part) ? (void)0   \
                        : check_failed(__FILE__, __LINE__, "\"%s\" lacks \"%s\"", text, part))

/* Give `&test_error` to the call. */
extern strand_error test_error;
#define assert_ok(call)            \
    ((call) == STRAND_OK ? (void)0 \
                         : check_failed(__FILE__, __LINE__, "%s: %s", #call, test_error.message))
#define assert_refused(call, expected, part) \
    (assert_that((call) == (expected)), assert_contains(test_error.message, part))
#define assert_bad_input(call, part) assert_refused(call, STRAND_BAD_INPUT, part)

/* True under `make test-long`, where long runs take their full form. */
bool test_is_long(void);

/* True under a sanitizer, where steps are several times slower and memory cannot be measured. */
bool test_is_sanitized(void);
