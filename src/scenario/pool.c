#include "scenario/pool.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct PoolBlock {
    struct PoolBlock *earlier;
    max_align_t bytes[];
} PoolBlock;

void *pool_take(Pool *pool, size_t count, size_t size)
{
    if (size > 0 && count > SIZE_MAX / 2 / size) {
        return NULL;
    }
    PoolBlock *block = calloc(1, sizeof *block + count * size);
    if (!block) {
        return NULL;
    }
    block->earlier = pool->last;
    pool->last = block;
    return block->bytes;
}

char *pool_text(Pool *pool, const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = pool_take(pool, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void pool_release(Pool *pool)
{
    while (pool->last) {
        PoolBlock *block = pool->last;
        pool->last = block->earlier;
        free(block);
    }
}
