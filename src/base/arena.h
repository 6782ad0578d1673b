/* Many small pieces of memory that are released together. */
#pragma once

#include <stddef.h>

/* Starts as `{0}`. */
typedef struct Arena {
    struct ArenaBlock *newest;
} Arena;

/* Zeroed, and it never moves. NULL when memory runs out. */
void *arena_take(Arena *arena, size_t count, size_t size);
char *arena_text(Arena *arena, const char *text);

void arena_free(Arena *arena);
