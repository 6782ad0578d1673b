/* Writing bytes one after another, and reading them back without passing their end. */
#pragma once

#include "base/array.h"

#include <stdint.h>

/* Starts as `{0}`. When memory runs out `failed` is set and writes are ignored. */
typedef struct Buffer {
    ARRAY(unsigned char) bytes;
    bool failed;
} Buffer;

/* Zeroed room at the end, or NULL. It is padded so that all that follows stays aligned to 8. */
void *buffer_extend(Buffer *buffer, size_t size);
void buffer_put(Buffer *buffer, const void *bytes, size_t size);

/* A field is its size and then its bytes. */
void *buffer_extend_field(Buffer *buffer, size_t size);
void buffer_put_field(Buffer *buffer, const void *bytes, size_t size);

typedef struct Span {
    const unsigned char *at;
    size_t size;
} Span;

static inline Span buffer_span(const Buffer *buffer)
{
    return (Span){buffer->bytes.items, buffer->bytes.count};
}

/* Both move `from` on, or return false if it holds too little. */
bool span_take(Span *from, void *bytes, size_t size);
bool span_take_field(Span *from, Span *field);

bool span_equal(Span a, Span b);
