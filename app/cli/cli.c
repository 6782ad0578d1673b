#include "cli/cli.h"

#include "base/text.h"
#include "cli/commands.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

enum { EXIT_DONE = 0, EXIT_RUN_FAILED = 1, EXIT_BAD_INPUT = 2 };

const Command *const commands[] = {
    &play_command,      &run_command,       &check_command,
    &channels_command,  &vehicles_command,  &wheel_command,
    &landscape_command, &reference_command, NULL,
};

static void print_usage(FILE *out)
{
    (void)fprintf(out, "strand %s: vehicles on sand and in the sea, on Project Chrono\n\n",
                  strand_version());
    (void)fputs("Usage: strand COMMAND [FILE] [OPTIONS]\n\nCommands:\n", out);
    for (const Command *const *command = commands; *command; command++) {
        char head[STRAND_NAME_SIZE];
        text_format(head, sizeof head, "%s %s", (*command)->name,
                    (*command)->operand ? (*command)->operand : "");
        print_help_entry(out, head, (*command)->summary);
    }
    (void)fputs("\n`strand COMMAND --help` lists a command's options.\n"
                "Exit status: 0 done, 1 the run failed, 2 bad input or usage.\n",
                out);
}

static Status find_command(const char *name, const Command **found, Error *error)
{
    Nearest nearest = {.wanted = name};
    for (const Command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            *found = *command;
            return STRAND_OK;
        }
        nearest_offer(&nearest, (*command)->name);
    }
    if (strchr(name, '.')) {
        return BAD_INPUT(error, "strand: a command must come first, as in `strand play %s`", name);
    }
    return BAD_INPUT(
        error, "strand: unknown command \"%s\"; did you mean \"%s\"? `strand --help` lists them",
        name, nearest.best);
}

static Status dispatch(int count, char **words, Error *error)
{
    if (strcmp(words[0], "--version") == 0) {
        (void)printf("strand %s\n", strand_version());
        return STRAND_OK;
    }
    const bool help = labels_index((const char *[]){"--help", "-h", "help", NULL}, words[0]) >= 0;
    if (help && count == 1) {
        print_usage(stdout);
        return STRAND_OK;
    }
    const Command *command = NULL;
    Arguments arguments = {.help = true};
    TRY(find_command(words[help], &command, error));
    TRY(help ? STRAND_OK : arguments_parse(command, count - 1, words + 1, &arguments, error));
    if (arguments.help) {
        command_print_help(command, stdout);
        return STRAND_OK;
    }
    return command->run(&arguments, error);
}

int cli_main(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    /* A write that fails must come back as an error, so that the other outputs end whole. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);

    Error error = {0};
    Status status = dispatch(argc - 1, argv + 1, &error);
    if (fflush(stdout) != 0 && errno != EPIPE && status == STRAND_OK) {
        status = FAIL(&error, STRAND_IO_FAILED, "standard output: %s", strerror(errno));
    }
    if (status == STRAND_OK) {
        return EXIT_DONE;
    }
    (void)fprintf(stderr, "%s\n", error.message);
    return status == STRAND_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_RUN_FAILED;
}
