#include "scenario/phrase.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

static Status find_word(const Value *value, const Word *words, const char *what, int *word,
                        Error *error)
{
    char known[256] = "";
    for (*word = 0; words[*word].name; ++*word) {
        if (value->fields && !value->fields->next && !value->items &&
            strcmp(value->fields->key, words[*word].name) == 0) {
            return STRAND_OK;
        }
        text_append(known, sizeof known, "%s%s", *word ? ", " : "", words[*word].name);
    }
    return REFUSE(value, error, "must be %s, such as %s; the words for one are %s", what,
                  words[0].usage, known);
}

Status phrase_read(const Value *value, const Word *words, const char *what, Phrase *phrase,
                   Error *error)
{
    *phrase = (Phrase){0};
    TRY(find_word(value, words, what, &phrase->word, error));
    const Value *whole = phrase->whole = value->fields;
    if (whole->type != VALUE_TABLE || whole->fields) {
        phrase->arguments[phrase->count++] = whole;
    } else {
        for (const Value *item = whole->items; item; item = item->next, phrase->count++) {
            if (phrase->count < (int)COUNT_OF(phrase->arguments)) {
                phrase->arguments[phrase->count] = item;
            }
        }
    }
    const Word *word = &words[phrase->word];
    if (phrase->count < word->least || phrase->count > word->most) {
        return REFUSE(whole, error, "has %d argument%s, but must be %s", phrase->count,
                      phrase->count == 1 ? "" : "s", word->usage);
    }
    return STRAND_OK;
}

Status phrase_channel(const Loader *loader, const Value *name, strand_channel *channel,
                      Error *error)
{
    if (name->type != VALUE_TEXT) {
        return value_mismatch(name, "a channel's name, such as \"car.speed\"", error);
    }
    return value_blame(name->parent, strand_channel_find(loader->world, name->text, channel, error),
                       error);
}

Status phrase_channel_value(const Loader *loader, strand_channel channel, const Value *value,
                            double *number, Error *error)
{
    const strand_channel_info *info = strand_channel_describe(loader->world, channel);
    if (value->type == VALUE_FLAG) {
        *number = value->number;
        return STRAND_OK;
    }
    if (!info->labels) {
        return value_number(value, -INFINITY, INFINITY, "", number, error);
    }
    /* The selector's 2 could be its label "2" or the value of "N". */
    char digits[NUMBER_SIZE];
    if (value->type == VALUE_NUMBER && value->number == floor(value->number) &&
        value->number >= 0 && value->number < labels_count(info->labels) &&
        labels_index(info->labels, number_format(value->number, digits)) < 0) {
        *number = value->number;
        return STRAND_OK;
    }
    int32_t index = 0;
    if (value_choice(value, info->labels, &index, error) != STRAND_OK) {
        text_append(error->message, sizeof error->message, ", in quotes");
        return STRAND_BAD_INPUT;
    }
    *number = index;
    return STRAND_OK;
}
