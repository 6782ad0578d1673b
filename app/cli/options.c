#include "cli/options.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

/* An option with its value, or an operand. */
typedef struct Word {
    const Option *option;
    const char *value;
} Word;

static Status find_option(const Command *command, const char *word, const Option **found,
                          Error *error)
{
    char name[STRAND_NAME_SIZE];
    const char *bare = word + strspn(word, "-");
    text_format(name, sizeof name, "%.*s", (int)strcspn(bare, "="), bare);
    Nearest nearest = {.wanted = name};
    nearest_offer(&nearest, "help");
    for (const Option *const *list = command->options; list && *list; list++) {
        for (const Option *option = *list; option->name; option++) {
            if (bare == word + 2 && strcmp(option->name, name) == 0) {
                *found = option;
                return STRAND_OK;
            }
            nearest_offer(&nearest, option->name);
        }
    }
    return BAD_INPUT(error,
                     "strand %s: unknown option %s; did you mean --%s? `strand %s --help` lists "
                     "them",
                     command->name, word, nearest.best, command->name);
}

static Status next_word(const Arguments *arguments, int *at, Word *word, Error *error)
{
    const char *text = arguments->words[(*at)++];
    *word = (Word){.value = text};
    if (text[0] != '-' || !text[1]) {
        return STRAND_OK;
    }
    TRY(find_option(arguments->command, text, &word->option, error));
    const Option *option = word->option;
    const char *joined = strchr(text, '=');
    if (!option->value) {
        word->value = "";
        return joined ? BAD_INPUT(error, "--%s: takes no value", option->name) : STRAND_OK;
    }
    const bool follows = *at < arguments->count && strncmp(arguments->words[*at], "--", 2) != 0;
    word->value = joined ? joined + 1 : "";
    if (!joined && follows) {
        word->value = arguments->words[(*at)++];
    }
    if (!word->value[0]) {
        return BAD_INPUT(error, "--%s: lacks its value; write --%s %s", option->name, option->name,
                         option->value);
    }
    return STRAND_OK;
}

Status arguments_parse(const Command *command, int count, char **words, Arguments *arguments,
                       Error *error)
{
    *arguments = (Arguments){.command = command, .count = count, .words = words};
    for (int at = 0; at < count; at++) {
        if (strcmp(words[at], "--help") == 0 || strcmp(words[at], "-h") == 0) {
            arguments->help = true;
            return STRAND_OK;
        }
    }
    for (int at = 0; at < count;) {
        Word word;
        TRY(next_word(arguments, &at, &word, error));
        if (!word.option && (arguments->operand || !command->operand)) {
            return BAD_INPUT(error,
                             "strand %s: \"%s\" is one word too many; see `strand %s --help`",
                             command->name, word.value, command->name);
        }
        if (!word.option) {
            arguments->operand = word.value;
        } else if (!word.option->repeats && argument_at(arguments, word.option->name, 1)) {
            return BAD_INPUT(error, "--%s: is given twice; give it once", word.option->name);
        }
    }
    if (!arguments->operand && command->operand && command->operand[0] != '[') {
        return BAD_INPUT(error, "strand %s: lacks its %s; see `strand %s --help`", command->name,
                         command->operand, command->name);
    }
    return STRAND_OK;
}

const char *argument_at(const Arguments *arguments, const char *name, int index)
{
    Word word;
    for (int at = 0;
         at < arguments->count && next_word(arguments, &at, &word, NULL) == STRAND_OK;) {
        if (word.option && strcmp(word.option->name, name) == 0 && index-- == 0) {
            return word.value;
        }
    }
    return NULL;
}

const char *argument_text(const Arguments *arguments, const char *name)
{
    return argument_at(arguments, name, 0);
}

static Status read_number(const char *name, const char *text, double low, double high,
                          double *value, Error *error)
{
    double parsed = 0;
    if (!number_parse(text, &parsed) || parsed < low || parsed > high) {
        return BAD_INPUT(error, "--%s: is \"%s\", but must be a number from %g to %g", name, text,
                         low, high);
    }
    *value = parsed;
    return STRAND_OK;
}

Status argument_number(const Arguments *arguments, const char *name, double low, double high,
                       double *value, Error *error)
{
    const char *text = argument_text(arguments, name);
    return text ? read_number(name, text, low, high, value, error) : STRAND_OK;
}

Status argument_choice(const Arguments *arguments, const char *name, const char *const *labels,
                       int *index, Error *error)
{
    const char *text = argument_text(arguments, name);
    if (text && labels_index(labels, text) < 0) {
        char known[512];
        labels_join(labels, known, sizeof known);
        return BAD_INPUT(error, "--%s: is \"%s\", but must be %s", name, text, known);
    }
    if (text) {
        *index = labels_index(labels, text);
    }
    return STRAND_OK;
}

Status argument_numbers(const Arguments *arguments, const char *name, double low, double high,
                        double *values, size_t capacity, size_t *count, Error *error)
{
    const char *list = argument_text(arguments, name);
    char item[128];
    for (size_t found = 0; list_next(&list, item, sizeof item); *count = ++found) {
        if (found == capacity) {
            return BAD_INPUT(error, "--%s: may have at most %zu numbers", name, capacity);
        }
        TRY(read_number(name, item, low, high, &values[found], error));
    }
    return STRAND_OK;
}

bool list_next(const char **list, char *item, size_t size)
{
    if (!*list) {
        return false;
    }
    const char *start = *list + strspn(*list, " ");
    size_t length = strcspn(start, ",");
    *list = start[length] ? start + length + 1 : NULL;
    while (length > 0 && start[length - 1] == ' ') {
        length--;
    }
    text_format(item, size, "%.*s", (int)length, start);
    return true;
}

void print_help_entry(FILE *out, const char *head, const char *text)
{
    enum { MARGIN = 26, WIDTH = 80 };
    int column = fprintf(out, "  %-*s", MARGIN - 3, head);
    while (*text) {
        const int length = (int)strcspn(text, " ");
        if (column + 1 + length > WIDTH && column >= MARGIN) {
            column = fprintf(out, "\n%*s", MARGIN - 1, "") - 1;
        }
        column += fprintf(out, " %.*s", length, text);
        text += length + (text[length] == ' ');
    }
    (void)fputc('\n', out);
}

void command_print_help(const Command *command, FILE *out)
{
    (void)fprintf(out, "Usage: strand %s%s%s%s\n\n%s\n\nOptions:\n", command->name,
                  command->operand ? " " : "", command->operand ? command->operand : "",
                  command->options ? " [OPTIONS]" : "", command->summary);
    for (const Option *const *list = command->options; list && *list; list++) {
        for (const Option *option = *list; option->name; option++) {
            char head[STRAND_NAME_SIZE];
            text_format(head, sizeof head, "--%s %s", option->name,
                        option->value ? option->value : "");
            print_help_entry(out, head, option->help);
        }
    }
    print_help_entry(out, "--help", "Show this.");
}
