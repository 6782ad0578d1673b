/* What a run says at its end. */
#pragma once

#include "cli/session.h"

/* Goes to standard output, unless data goes there. */
void summary_print(Session *session);
