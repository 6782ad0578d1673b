/* Paths from systems on which letter case doesn't matter. */
#pragma once

#include "base/file.h"

/* Respells each part of `path` that exists only in another case of its ASCII letters. True if the
 * result is a file. */
bool path_match_case(char path[PATH_SIZE]);
