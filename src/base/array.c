#include "base/array.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    if (wanted <= *capacity) {
        return true;
    }
    if (wanted > SIZE_MAX / 2 / item_size) {
        return false;
    }
    const size_t doubled = *capacity ? 2 * *capacity : 8;
    const size_t room = wanted > doubled ? wanted : doubled;
    char *old = NULL;
    memcpy((void *)&old, items, sizeof old);
    char *grown = realloc(old, room * item_size);
    if (!grown) {
        return false;
    }
    memset(grown + *capacity * item_size, 0, (room - *capacity) * item_size);
    memcpy(items, (void *)&grown, sizeof grown);
    *capacity = room;
    return true;
}
