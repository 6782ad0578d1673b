/* What the fuzzers of `make fuzz` share. A folder named as a fuzzer holds its first inputs. */
#pragma once

#include "base/encoding.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* libFuzzer keeps the input that aborts, and prints the place. */
#define FUZZ_REQUIRE(condition) ((condition) ? (void)0 : abort())

/* The input as file_read_text would give it. */
static inline bool fuzz_text(const uint8_t *data, size_t size, Bytes *text)
{
    const Bytes raw = {calloc(1, size + 1), size};
    FUZZ_REQUIRE(raw.data);
    memcpy(raw.data, data, size);
    const bool is_text = encoding_to_plain(raw, text, NULL) == STRAND_OK;
    free(raw.data);
    return is_text;
}
