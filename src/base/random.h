/* Seeded random numbers and hashes, the same on every machine. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* SplitMix64. Any value is a good seed. */
typedef struct Random {
    uint64_t state;
} Random;

/* Scrambles all bits: a random number that depends on `value` alone. */
static inline uint64_t hash_mix(uint64_t value)
{
    value = (value ^ (value >> 30U)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27U)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31U);
}

static inline uint64_t random_bits(Random *random)
{
    random->state += 0x9E3779B97F4A7C15U;
    return hash_mix(random->state);
}

/* From `low` up to, but not including, `high`. */
static inline double random_between(Random *random, double low, double high)
{
    return low + (high - low) * ((double)(random_bits(random) >> 11U) * 0x1p-53);
}

/* With mean 0 and standard deviation 1. */
double random_normal(Random *random);

/* Continues `hash` with more bytes. It finds damage, not forgery. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
