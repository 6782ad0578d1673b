/* ffmpeg as a child process. No shell sees its arguments. */
#pragma once

#include "base/file.h"

#include <sys/types.h>

/* Starts as `{0}`. */
typedef struct Ffmpeg {
    char program[PATH_SIZE];
    pid_t process; /* 0 unless it runs */
    int input, complaints;
} Ffmpeg;

/* Takes the one that STRAND_FFMPEG names; or else the first that can encode H.264 and AAC, of the
 * one on PATH and the one installed with strand. */
Status ffmpeg_find(Ffmpeg *ffmpeg, Error *error);

/* `arguments` ends with NULL. Write what it is to read from "pipe:0" to `input`. */
Status ffmpeg_start(Ffmpeg *ffmpeg, const char *const *arguments, Error *error);

/* Ends its input and waits for it. A failure has its first complaint. It need not be running. */
Status ffmpeg_finish(Ffmpeg *ffmpeg, Error *error);
