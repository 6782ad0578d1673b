#include "base/buffer.h"

#include <string.h>

static size_t padded(size_t size)
{
    return (size + 7U) & ~(size_t)7U;
}

void *buffer_extend(Buffer *buffer, size_t size)
{
    const size_t at = buffer->bytes.count;
    buffer->failed = buffer->failed || !ARRAY_RESERVE(buffer->bytes, at + padded(size) + 1);
    if (buffer->failed) {
        return NULL;
    }
    buffer->bytes.count += padded(size);
    return buffer->bytes.items + at;
}

void buffer_put(Buffer *buffer, const void *bytes, size_t size)
{
    void *room = buffer_extend(buffer, size);
    if (room && size > 0) {
        memcpy(room, bytes, size);
    }
}

void *buffer_extend_field(Buffer *buffer, size_t size)
{
    const uint64_t length = size;
    buffer_put(buffer, &length, sizeof length);
    return buffer_extend(buffer, size);
}

void buffer_put_field(Buffer *buffer, const void *bytes, size_t size)
{
    const uint64_t length = size;
    buffer_put(buffer, &length, sizeof length);
    buffer_put(buffer, bytes, size);
}

static bool split_off(Span *from, uint64_t size, Span *front)
{
    if (size > from->size || padded((size_t)size) > from->size) {
        return false;
    }
    *front = (Span){from->at, (size_t)size};
    from->at += padded(front->size);
    from->size -= padded(front->size);
    return true;
}

bool span_take(Span *from, void *bytes, size_t size)
{
    Span front;
    if (!split_off(from, size, &front)) {
        return false;
    }
    memcpy(bytes, front.at, size);
    return true;
}

bool span_take_field(Span *from, Span *field)
{
    uint64_t size = 0;
    return span_take(from, &size, sizeof size) && split_off(from, size, field);
}

bool span_equal(Span a, Span b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.at, b.at, a.size) == 0);
}
