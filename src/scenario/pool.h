/* Memory that is released all at once. Starts as `{0}`. */
#pragma once

#include <stddef.h>

typedef struct Pool {
    struct PoolBlock *last;
} Pool;

/* Zeroed, or NULL when memory runs out. */
void *pool_take(Pool *pool, size_t count, size_t size);

/* NULL when memory runs out. */
char *pool_text(Pool *pool, const char *text);

void pool_release(Pool *pool);
