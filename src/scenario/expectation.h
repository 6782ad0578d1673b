/* What a scenario expects of its run. */
#pragma once

#include "scenario/programme.h"

/* `list` may be NULL. */
Status expectations_read(Loader *loader, const Value *list, Programme *programme, Error *error);

/* Once after each step. */
Status expectations_watch(Programme *programme, Error *error);

/* What is still open is decided if the run has `ended`. That is not kept in the state, so a saved
 * world can go on under a longer duration. `info->finding` is written to `finding`. */
void expectation_judge(const Programme *programme, int index, bool ended,
                       strand_expectation_info *info, char *finding, size_t size);
