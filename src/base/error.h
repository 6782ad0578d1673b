/* Reporting failure. A function that can fail returns a Status and takes an Error last. */
#pragma once

#include <strand/types.h>

STRAND_BEGIN

typedef strand_status Status;
typedef strand_error Error;

#ifdef __MINGW32__
#define PRINTF_LIKE(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define PRINTF_LIKE(at)
#endif

/* Both accept NULL for `error`. */
PRINTF_LIKE(3) void error_set(Error *error, Status status, const char *format, ...);

/* Puts a place, such as "file.lua:3", before the message. */
PRINTF_LIKE(2) void error_locate(Error *error, const char *format, ...);

/* Each is an expression with the status as its value: `return BAD_INPUT(error, "...")`. */
#define FAIL(error, status, ...) (error_set(error, status, __VA_ARGS__), (status))
#define BAD_INPUT(error, ...) FAIL(error, STRAND_BAD_INPUT, __VA_ARGS__)
#define NO_MEMORY(error) FAIL(error, STRAND_NO_MEMORY, "out of memory")

/* Returns from the calling function if the call fails. */
#define TRY(call)                    \
    do {                             \
        const Status tried = (call); \
        if (tried != STRAND_OK) {    \
            return tried;            \
        }                            \
    } while (0)

/* Returns from a public function if the argument is NULL. */
#define REQUIRE(argument, error)                                              \
    do {                                                                      \
        if (!(argument)) {                                                    \
            return BAD_INPUT(error, "%s: `%s` is NULL", __func__, #argument); \
        }                                                                     \
    } while (0)

STRAND_END
