/* The cases of tests/data/reference: our traces beside Chrono::Vehicle's, and how far they differ.
 */
#pragma once

#include <stddef.h>

typedef struct ReferenceCase {
    const char *folder, *name;
    const char *what;
} ReferenceCase;

extern const ReferenceCase reference_cases[];
extern const size_t reference_case_count;

enum {
    TRACE_TIME,
    TRACE_X,
    TRACE_Y,
    TRACE_Z,
    TRACE_SPEED,
    TRACE_YAW_RATE,
    TRACE_ROLL,
    TRACE_PITCH,
    TRACE_ENGINE,
    TRACE_COUNT
};
enum { TRACE_MOST_ROWS = 128 };

typedef struct Traces {
    double ours[TRACE_COUNT][TRACE_MOST_ROWS];
    double chronos[TRACE_COUNT][TRACE_MOST_ROWS];
    size_t rows;
} Traces;

void reference_run(const ReferenceCase *reference, Traces *traces);

typedef struct Departure {
    const char *what; /* with its unit */
    double found, tolerance;
} Departure;

enum { DEPARTURE_COUNT = 7 };

/* By the measures that docs/validation.md describes. */
void reference_compare(const Traces *traces, Departure departures[DEPARTURE_COUNT]);
