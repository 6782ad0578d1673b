/* The report: one page that needs no other file, no network and no script. */
#pragma once

#include "record/timeline.h"
#include "report/traces.h"

typedef struct Report {
    Timeline timeline;
    Traces traces;
    Error unseen; /* Why there are no pictures, or an empty message. */
} Report;

Status page_write(const Report *report, const Session *session, FILE *out, Error *error);
