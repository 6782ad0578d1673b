/* A driver's log: inputs against time, from a CSV file or one of Chrono's driver files. */
#pragma once

#include "scenario/loader.h"

#include <strand/channel.h>

/* A vehicle's log has these columns after its times. They are interpolated; all others switch. */
enum { LOG_CONTROLS = 3 };
extern const char *const log_controls[LOG_CONTROLS + 1];

typedef struct DriverLog {
    const char *vehicle; /* NULL for a log of inputs by their whole names alone */
    ARRAY(strand_channel) channels;
    size_t selector;     /* The one under the short name `selector`, or SIZE_MAX. */
    ARRAY(double) times; /* s, never falling */
    ARRAY(double) cells; /* row by row; NaN where a switching column is left empty */
} DriverLog;

/* `log->vehicle` is the caller's to set first. */
Status driver_log_read(Loader *loader, const char *path, DriverLog *log, Error *error);
void driver_log_release(DriverLog *log);
