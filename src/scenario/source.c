#include "scenario/source.h"

#include <stdbool.h>
#include <string.h>

static const char WORD_LETTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

/* A word, a quoted text or one sign. It is empty at the file's end. */
typedef struct Token {
    const char *start;
    size_t length;
    int line;
} Token;

/* The end of the long bracket, such as [==[ ... ]==], that opens at `at`; or NULL. */
static const char *past_long_bracket(const char *at)
{
    const size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[') {
        return NULL;
    }
    for (const char *end = at; (end = strchr(end + 1, ']'));) {
        if (strspn(end + 1, "=") == level && end[level + 1] == ']') {
            return end + level + 2;
        }
    }
    return at + strlen(at);
}

static const char *past_blanks(const char *at)
{
    for (at += strspn(at, " \t\n"); at[0] == '-' && at[1] == '-'; at += strspn(at, " \t\n")) {
        const char *end = past_long_bracket(at + 2);
        at = end ? end : at + strcspn(at, "\n");
    }
    return at;
}

static size_t token_length(const char *at)
{
    const char *end = past_long_bracket(at);
    if (end) {
        return (size_t)(end - at);
    }
    if (*at == '"' || *at == '\'') {
        size_t length = 1;
        while (at[length] && at[length] != *at) {
            length += at[length] == '\\' && at[length + 1] ? 2 : 1;
        }
        return length + (at[length] != '\0');
    }
    const size_t word = strspn(at, WORD_LETTERS);
    return word > 0 ? word : *at != '\0';
}

static Token next_token(Token token)
{
    Token next = {.start = past_blanks(token.start + token.length), .line = token.line};
    for (const char *at = token.start; at < next.start; at++) {
        next.line += *at == '\n';
    }
    next.length = token_length(next.start);
    return next;
}

static bool is_sign(Token token, char sign)
{
    return token.length == 1 && *token.start == sign;
}

/* As `key =`, `["key"] =`, or JSON's `"key":`. */
static bool is_key(Token token, const char *key)
{
    const size_t quotes = *token.start == '"' || *token.start == '\'';
    if (token.length != strlen(key) + 2 * quotes ||
        strncmp(token.start + quotes, key, strlen(key)) != 0) {
        return false;
    }
    const Token next = next_token(token);
    return quotes ? is_sign(next, ']') || is_sign(next, ':')
                  : is_sign(next, '=') && next.start[1] != '=';
}

/* The key's line in the constructor that `brace` opens, or 0. */
static int line_in_constructor(Token brace, const char *key)
{
    int depth = 1;
    for (Token token = next_token(brace); token.length && depth > 0; token = next_token(token)) {
        if (depth == 1 && is_key(token, key)) {
            return token.line;
        }
        depth += is_sign(token, '{') - is_sign(token, '}');
    }
    return 0;
}

/* Of the constructors that Lua counts to the line, the one with most of the keys; or an empty
 * token. Lua counts a constructor to the line of the token before it. */
static Token find_constructor(Origin origin, const char *const *keys)
{
    Token best = {0};
    int most = keys[0] ? 0 : -1;
    Token before = {.start = origin.source->text, .line = 1};
    for (Token token = next_token(before); token.length && before.line <= origin.line;
         before = token, token = next_token(token)) {
        if (!is_sign(token, '{') || before.line != origin.line) {
            continue;
        }
        int count = 0;
        int wanted = 0;
        for (; keys[wanted]; wanted++) {
            count += line_in_constructor(token, keys[wanted]) > 0;
        }
        if (count > most) {
            most = count;
            best = token;
        }
        if (count == wanted) {
            break;
        }
    }
    return best;
}

/* The line of the first `.key =`, or 0. */
static int line_of_assignment(const Source *source, const char *key)
{
    Token before = {.start = source->text, .line = 1};
    for (Token token = next_token(before); token.length;
         before = token, token = next_token(token)) {
        if (is_sign(before, '.') && is_key(token, key)) {
            return token.line;
        }
    }
    return 0;
}

int source_line(Origin origin, const char *const *keys, const char *key)
{
    const Token brace = find_constructor(origin, keys);
    int line = key && brace.length ? line_in_constructor(brace, key) : 0;
    line = key && !line ? line_of_assignment(origin.source, key) : line;
    if (line) {
        return line;
    }
    return brace.length ? brace.line : origin.line;
}
