#include "base/random.h"

#include "base/vec.h"

#include <string.h>

/* Box and Muller. */
double random_normal(Random *random)
{
    const double radius = sqrt(-2.0 * log(1.0 - random_between(random, 0.0, 1.0)));
    return radius * cos(random_between(random, 0.0, 2.0 * PI));
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    const unsigned char *at = bytes;
    hash = hash_mix(hash + 0x9E3779B97F4A7C15U + size);
    for (; size >= sizeof(uint64_t); size -= sizeof(uint64_t), at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, at, sizeof word);
        hash = hash_mix(hash ^ word);
    }
    for (; size > 0; size--, at++) {
        hash = hash_mix(hash ^ *at);
    }
    return hash;
}
