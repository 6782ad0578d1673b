#include "record/ffmpeg.h"

#include "base/text.h"
#include "base/vec.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 80 };

/* In a process group of its own it misses Ctrl-C, and so ends its file when its input ends. Returns
 * 0 or an errno. */
static int spawn(Ffmpeg *ffmpeg, const char *const *arguments, int input, int complaints)
{
    const char *words[MOST_ARGUMENTS] = {ffmpeg->program, "-nostdin", "-loglevel", "error", "-y"};
    for (size_t i = (size_t)labels_count(words); *arguments && i + 1 < COUNT_OF(words); i++) {
        words[i] = *arguments++;
    }
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, complaints, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, complaints, STDERR_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int fault = posix_spawnp(&ffmpeg->process, ffmpeg->program, &files, &attributes,
                                   (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return fault;
}

Status ffmpeg_start(Ffmpeg *ffmpeg, const char *const *arguments, Error *error)
{
    int input[2] = {-1, -1};
    int complaints[2] = {-1, -1};
    /* Nobody reads its complaints until the end, so it must never wait to write one. */
    const bool piped =
        pipe2(input, O_CLOEXEC) == 0 && pipe2(complaints, O_CLOEXEC | O_NONBLOCK) == 0;
    const int fault = piped ? spawn(ffmpeg, arguments, input[0], complaints[1]) : errno;
    const int unused[] = {input[0], complaints[1], fault ? input[1] : -1,
                          fault ? complaints[0] : -1};
    for (size_t i = 0; i < COUNT_OF(unused); i++) {
        if (unused[i] >= 0) {
            (void)close(unused[i]);
        }
    }
    ffmpeg->input = input[1];
    ffmpeg->complaints = complaints[0];
    if (fault) {
        ffmpeg->process = 0;
        return FAIL(error, STRAND_IO_FAILED, "%s: %s", ffmpeg->program, strerror(fault));
    }
    return STRAND_OK;
}

Status ffmpeg_finish(Ffmpeg *ffmpeg, Error *error)
{
    if (!ffmpeg->process) {
        return STRAND_OK;
    }
    (void)close(ffmpeg->input);
    int outcome = 0;
    while (waitpid(ffmpeg->process, &outcome, 0) < 0 && errno == EINTR) {
    }
    ffmpeg->process = 0;
    char complaint[400] = "";
    (void)!read(ffmpeg->complaints, complaint, sizeof complaint - 1);
    (void)close(ffmpeg->complaints);
    if (WIFEXITED(outcome) && WEXITSTATUS(outcome) == 0) {
        return STRAND_OK;
    }
    const char *ending = WIFSIGNALED(outcome) ? strsignal(WTERMSIG(outcome)) : "it has failed";
    complaint[strcspn(complaint, "\r\n")] = '\0';
    return FAIL(error, STRAND_IO_FAILED, "%s: %s", ffmpeg->program,
                complaint[0] ? complaint : ending);
}

/* Many builds lack libx264, which only shows once it is asked for. */
static Status try_out(Ffmpeg *ffmpeg, const char *program, Error *error)
{
    static const char *const trial[] = {
        "-f",  "lavfi", "-i",      "color=s=32x32", "-f",  "lavfi", "-i",   "anullsrc", "-t",
        "0.1", "-c:v",  "libx264", "-c:a",          "aac", "-f",    "null", "-",        NULL};
    text_format(ffmpeg->program, sizeof ffmpeg->program, "%s", program);
    TRY(ffmpeg_start(ffmpeg, trial, error));
    return ffmpeg_finish(ffmpeg, error);
}

Status ffmpeg_find(Ffmpeg *ffmpeg, Error *error)
{
    const char *given = getenv("STRAND_FFMPEG");
    const bool chosen = given && *given;
    char own[PATH_SIZE];
    Error first;
    if (try_out(ffmpeg, chosen ? given : "ffmpeg", &first) == STRAND_OK ||
        (!chosen &&
         strand_share_path("strand/tools/bin/ffmpeg", own, sizeof own, NULL) == STRAND_OK &&
         try_out(ffmpeg, own, NULL) == STRAND_OK)) {
        return STRAND_OK;
    }
    return BAD_INPUT(error,
                     "--video: needs ffmpeg with libx264 (%s); put one on PATH, or name it in "
                     "STRAND_FFMPEG",
                     first.message);
}
