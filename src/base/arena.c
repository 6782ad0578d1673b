#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    max_align_t bytes[];
} ArenaBlock;

/* Each piece is an allocation of its own, so that the sanitizers see its bounds. */
void *arena_take(Arena *arena, size_t count, size_t size)
{
    if (size && count > (SIZE_MAX - sizeof(ArenaBlock)) / size) {
        return NULL;
    }
    ArenaBlock *block = calloc(1, sizeof *block + count * size);
    if (!block) {
        return NULL;
    }
    block->older = arena->newest;
    arena->newest = block;
    return block->bytes;
}

char *arena_text(Arena *arena, const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = arena_take(arena, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void arena_free(Arena *arena)
{
    while (arena->newest) {
        ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}
