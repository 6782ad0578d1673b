/* Growing arrays: `ARRAY(Vec3) points = {0};`. Release one with `free(points.items)`. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define ARRAY(Type)      \
    struct {             \
        Type *items;     \
        size_t count;    \
        size_t capacity; \
    }

/* `items` is the address of the array's pointer. False when memory runs out. */
bool array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

/* Makes room for `wanted` items in all. New room is zeroed. */
#define ARRAY_RESERVE(array, wanted) \
    array_grow((void *)&(array).items, &(array).capacity, wanted, sizeof *(array).items)

/* False when memory runs out. The item must not lie in the same array. */
#define ARRAY_PUSH(array, ...)                  \
    (ARRAY_RESERVE(array, (array).count + 1) && \
     ((array).items[(array).count++] = (__VA_ARGS__), true))
