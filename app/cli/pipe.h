/* --pipe: lockstep in JSON Lines over standard input and output. */
#pragma once

#include "cli/session.h"

/* Answers each line with one line, until the input ends. */
Status pipe_serve(Session *session, Error *error);
