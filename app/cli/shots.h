/* Pictures in the folder of --shots, at the times of --at. */
#pragma once

#include "base/file.h"
#include "cli/session.h"
#include "render/picture.h"

enum { MOST_SHOTS = 4096 };

typedef struct Shots {
    const char *folder;
    double times[MOST_SHOTS]; /* s after the beginning, rising */
    size_t count, taken;
    Picture picture;
} Shots;

/* Without --shots the folder is the working one. */
Status shots_prepare(Shots *shots, const Session *session, Error *error);

/* Whether the time has come for a picture. Each time says so once. */
bool shots_are_due(Shots *shots, const Session *session);

/* Writes `shots->picture`, named by the world's time. With `keep` no file is replaced. */
Status shots_write(const Shots *shots, const Session *session, bool keep, char path[PATH_SIZE],
                   Error *error);
