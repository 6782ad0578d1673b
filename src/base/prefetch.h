/* Fetching memory into the cache bit by bit, during other work that needs none of it. */
#pragma once

#include <stddef.h>

enum { CACHE_LINE = 64 };

/* An address in each of the lines that are still to be fetched. */
typedef struct Prefetch {
    const void *const *lines;
    size_t count;
} Prefetch;

static inline void prefetch_range(const void *start, size_t size)
{
    for (size_t at = 0; at < size; at += CACHE_LINE) {
        __builtin_prefetch((const char *)start + at);
    }
}

static inline void prefetch_some(Prefetch *prefetch, size_t most)
{
    const size_t count = most < prefetch->count ? most : prefetch->count;
    const void *const *lines = prefetch->lines;
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(*lines++, 0, 2);
    }
    *prefetch = (Prefetch){lines, prefetch->count - count};
}
