#include "support/program.h"

#include "support/check.h"
#include "support/places.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 64, NOT_STARTED = 127, SIGNALLED = 128 };

/* Their own 1 would pass for a run that failed as expected. */
static const char SANITIZER_EXIT[] = "exitcode=99";

/* Keeps every text reachable, so that none counts as a leak. */
typedef struct Text {
    struct Text *next;
    char letters[];
} Text;

static Text *texts;

const char *scratch_read(const char *name)
{
    FILE *file = fopen(scratch_path(name), "rb");
    if (!file) {
        check_failed(__FILE__, __LINE__, "%s was not written", name);
    }
    struct stat facts;
    assert_that(fstat(fileno(file), &facts) == 0);
    Text *text = calloc(1, sizeof *text + (size_t)facts.st_size + 1);
    assert_that(text);
    text->next = texts;
    texts = text;
    const size_t size = fread(text->letters, 1, (size_t)facts.st_size, file);
    assert_that(fclose(file) == 0 && size == (size_t)facts.st_size);
    return text->letters;
}

static bool redirect(int descriptor, const char *name, int flags)
{
    const int opened = open(name, flags, S_IRUSR | S_IWUSR);
    return opened >= 0 && dup2(opened, descriptor) >= 0;
}

static void become(const Launch *how, const char *folder, char **words)
{
    const struct rlimit limit = {(rlim_t)how->file_limit, (rlim_t)how->file_limit};
    bool ready = chdir(folder) == 0 && redirect(STDIN_FILENO, ".in", O_RDONLY) &&
                 redirect(STDOUT_FILENO, ".out", O_WRONLY | O_CREAT | O_TRUNC) &&
                 redirect(STDERR_FILENO, ".err", O_WRONLY | O_CREAT | O_TRUNC) &&
                 setenv("STRAND_CACHE", "cache", 1) == 0 &&
                 setenv("ASAN_OPTIONS", SANITIZER_EXIT, 0) == 0 &&
                 setenv("UBSAN_OPTIONS", SANITIZER_EXIT, 0) == 0 &&
                 (!how->file_limit || setrlimit(RLIMIT_FSIZE, &limit) == 0);
    for (size_t i = 0; i < COUNT_OF(how->environment) && how->environment[i]; i++) {
        const char *setting = how->environment[i];
        ready = ready && (strchr(setting, '=') ? putenv((char *)setting) : unsetenv(setting)) == 0;
    }
    if (ready) {
        execv(words[0], words);
    }
    _exit(NOT_STARTED);
}

static void interrupt_when_written(pid_t child, const char *path)
{
    enum { POLL_MICROSECONDS = 5000 };
    struct stat facts;
    siginfo_t ended = {0};
    while ((stat(path, &facts) != 0 || facts.st_size == 0) && !ended.si_pid) {
        usleep(POLL_MICROSECONDS);
        assert_that(waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) == 0);
    }
    assert_that(kill(child, SIGINT) == 0);
}

Outcome launch(const Launch *how)
{
    char *words[MOST_ARGUMENTS + 2] = {
        (char *)(how->program ? how->program : build_path("strand"))};
    for (int i = 0; how->arguments && how->arguments[i]; i++) {
        assert_that(i < MOST_ARGUMENTS);
        words[i + 1] = (char *)how->arguments[i];
    }
    scratch_text(".in", how->input ? how->input : "");
    const char *folder = scratch_path(".");
    const pid_t child = fork();
    assert_that(child >= 0);
    if (child == 0) {
        become(how, folder, words);
    }
    if (how->interrupt_at) {
        interrupt_when_written(child, scratch_path(how->interrupt_at));
    }
    int status = 0;
    struct rusage usage;
    assert_that(wait4(child, &status, 0, &usage) == child);
    return (Outcome){.status =
                         WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status),
                     .out = scratch_read(".out"),
                     .err = scratch_read(".err"),
                     .seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                                1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec)};
}

Outcome check_exit(Outcome outcome, int status, const char *part, const char *file, int line)
{
    if (outcome.status != status || (part && !strstr(outcome.err, part))) {
        check_failed(file, line, "exit status %d and \"%.2000s\", not %d and \"%s\"",
                     outcome.status, outcome.err, status, part ? part : "");
    }
    return outcome;
}

int count_lines(const char *text)
{
    int count = 0;
    for (const char *at = text; (at = strchr(at, '\n')); at++) {
        count++;
    }
    return count;
}

const char *from_line(const char *text, int index)
{
    const int skipped = index < 0 ? count_lines(text) + index : index;
    assert_that(skipped >= 0);
    for (int i = 0; i < skipped; i++) {
        text = strchr(text, '\n');
        assert_that(text);
        text++;
    }
    return text;
}

double csv_number(const char *csv, int row, const char *column)
{
    const char *cell = from_line(csv, row < 0 ? row : row + 1);
    for (const char *heading = csv;;) {
        const size_t length = strcspn(heading, ",\n");
        if (length == strlen(column) && strncmp(heading, column, length) == 0) {
            return strtod(cell, NULL);
        }
        cell += strcspn(cell, ",\n");
        if (heading[length] != ',' || *cell != ',') {
            check_failed(__FILE__, __LINE__, "row %d has no column %s", row, column);
        }
        heading += length + 1;
        cell++;
    }
}
