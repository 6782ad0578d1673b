/* Commands and their options, as tables that parsing, `--help` and the manual all read. */
#pragma once

#include "base/error.h"

#include <stdio.h>

typedef struct Option {
    const char *name;  /* without its dashes */
    const char *value; /* what the help calls its value, such as "OUT"; NULL for a switch */
    const char *help;
    bool repeats;
} Option;

typedef struct Arguments Arguments;

typedef struct Command {
    const char *name;
    const char *operand; /* "FILE", "[FILE]" if it can be left out, or NULL */
    const char *summary;
    const Option *const *options; /* Lists that each end with `{0}`; the last list is NULL. */

    /* STRAND_BAD_INPUT exits with 2, any other failure with 1. The message is printed for it. */
    Status (*run)(const Arguments *arguments, Error *error);
} Command;

struct Arguments {
    const Command *command;
    const char *operand; /* or NULL */
    bool help;
    int count;
    char **words; /* those after the command's name */
};

/* Takes "--name value" and "--name=value". */
Status arguments_parse(const Command *command, int count, char **words, Arguments *arguments,
                       Error *error);

/* NULL if the option is not given, and "" for a switch that is. */
const char *argument_text(const Arguments *arguments, const char *name);

/* The same for each use of an option that repeats, from 0. */
const char *argument_at(const Arguments *arguments, const char *name, int index);

/* These leave their results alone if the option is not given. */
Status argument_number(const Arguments *arguments, const char *name, double low, double high,
                       double *value, Error *error);
Status argument_choice(const Arguments *arguments, const char *name, const char *const *labels,
                       int *index, Error *error);

/* Numbers between commas, at most `capacity` of them. */
Status argument_numbers(const Arguments *arguments, const char *name, double low, double high,
                        double *values, size_t capacity, size_t *count, Error *error);

/* Copies the next item of a list between commas without the spaces round it, and moves `*list`
 * past it. False at the list's end. */
bool list_next(const char **list, char *item, size_t size);

void command_print_help(const Command *command, FILE *out);

/* Breaks `text` between words so that it stands in a column to the right of `head`. */
void print_help_entry(FILE *out, const char *head, const char *text);
