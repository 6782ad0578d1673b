/* Conditions and actions are phrases: a table with one key, the word, that holds its arguments. */
#pragma once

#include "scenario/loader.h"

#include <strand/channel.h>

typedef struct Word {
    const char *name;
    int least, most; /* arguments */
    const char *usage;
} Word;

typedef struct Phrase {
    int word;
    const Value *whole; /* what stands under the word */
    const Value *arguments[4];
    int count;
} Phrase;

/* `words` ends with `{0}`, and `what` calls them, such as "a condition". */
Status phrase_read(const Value *value, const Word *words, const char *what, Phrase *phrase,
                   Error *error);

Status phrase_channel(const Loader *loader, const Value *name, strand_channel *channel,
                      Error *error);

/* A number, true or false, or one of the channel's labels. */
Status phrase_channel_value(const Loader *loader, strand_channel channel, const Value *value,
                            double *number, Error *error);
