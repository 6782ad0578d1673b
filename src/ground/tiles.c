#include "ground/tiles.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

enum {
    DIGIT_BITS = 4,
    WAYS = 1U << DIGIT_BITS,
    DEEPEST = 64 / DIGIT_BITS,
    PERIOD_STEPS = 64,
    VECTOR_BYTES = 64,
};

/* The periods in which the tiles under a child were last written. */
typedef struct Ages {
    uint32_t oldest, newest;
} Ages;

typedef struct Branch {
    Shared shared;
    Shared *children[WAYS];
    Ages ages[WAYS];
} Branch;

/* The branches from the root down to a tile's place, all of them the directory's own. */
typedef struct Path {
    Branch *branches[DEEPEST];
    unsigned depth;
    uint64_t order;
} Path;

_Static_assert(sizeof(Tile) + VECTOR_BYTES + sizeof(Branch) <= 48 * TILE_NODES, "48 bytes a node");

static Tile *as_tile(const Shared *shared)
{
    return (Tile *)((char *)shared - offsetof(Tile, shared));
}

static uint32_t period_of(uint64_t stamp)
{
    return (uint32_t)(stamp / PERIOD_STEPS);
}

bool tiles_same_period(uint64_t stamp, uint64_t now)
{
    return period_of(stamp) == period_of(now);
}

/* The mix is one to one, so two places part within DEEPEST digits. */
uint64_t tile_order(strand_tile at)
{
    return hash_mix((uint64_t)(uint32_t)at.column << 32U | (uint32_t)at.row);
}

static unsigned digit(uint64_t order, unsigned depth)
{
    return (order >> (DIGIT_BITS * (DEEPEST - 1 - depth))) % WAYS;
}

Tile *tile_create(void)
{
    char *block = malloc(sizeof(Tile) + VECTOR_BYTES);
    if (!block) {
        return NULL;
    }
    Tile *tile = (Tile *)(block + VECTOR_BYTES - (uintptr_t)block % VECTOR_BYTES);
    tile->block = block;
    tile->shared.is_tile = true;
    tile->shared.owners = 1;
    return tile;
}

void tile_destroy(Tile *tile)
{
    free(tile->block);
}

void tile_summarize(Tile *tile)
{
    tile->kinds = 0;
    for (unsigned row = 0; row < TILE_SIDE; row++) {
        unsigned soft = 0;
        for (unsigned i = 0; i < TILE_SIDE; i++) {
            const unsigned kind = tile->data.kind[row * TILE_SIDE + i];
            if (kind != HARD_KIND) {
                soft |= 1U << i;
                tile->kinds |= (uint64_t)1 << kind;
            }
        }
        tile->soft[row] = (RowBits)soft;
    }
}

static Shared *retain(Shared *shared)
{
    if (shared) {
        __atomic_fetch_add(&shared->owners, 1, __ATOMIC_RELAXED);
    }
    return shared;
}

static void release(Shared *shared)
{
    if (!shared || __atomic_fetch_sub(&shared->owners, 1, __ATOMIC_ACQ_REL) > 1) {
        return;
    }
    if (shared->is_tile) {
        tile_destroy(as_tile(shared));
        return;
    }
    for (unsigned i = 0; i < WAYS; i++) {
        release(((Branch *)shared)->children[i]);
    }
    free(shared);
}

static Branch *branch_create(void)
{
    Branch *branch = calloc(1, sizeof *branch);
    if (branch) {
        branch->shared.owners = 1;
    }
    return branch;
}

static Shared *copy_of(const Shared *shared)
{
    if (shared->is_tile) {
        const Tile *tile = as_tile(shared);
        Tile *copy = tile_create();
        if (!copy) {
            return NULL;
        }
        copy->data = tile->data;
        copy->kinds = tile->kinds;
        memcpy(copy->soft, tile->soft, sizeof copy->soft);
        return &copy->shared;
    }
    const Branch *branch = (const Branch *)shared;
    Branch *copy = branch_create();
    for (unsigned i = 0; copy && i < WAYS; i++) {
        copy->children[i] = retain(branch->children[i]);
        copy->ages[i] = branch->ages[i];
    }
    return (Shared *)copy;
}

/* Replaces what has other owners too by a copy. */
static bool own(Shared **slot)
{
    if (__atomic_load_n(&(*slot)->owners, __ATOMIC_ACQUIRE) == 1) {
        return true;
    }
    Shared *copy = copy_of(*slot);
    if (copy) {
        release(*slot);
        *slot = copy;
    }
    return copy;
}

/* Pushes the tile in `slot` one level down, to make room for another. */
static bool split(Shared **slot, unsigned depth)
{
    Branch *branch = branch_create();
    if (branch) {
        const TileData *data = &as_tile(*slot)->data;
        const unsigned way = digit(tile_order(data->at), depth);
        branch->children[way] = *slot;
        branch->ages[way] = (Ages){period_of(data->stamp), period_of(data->stamp)};
        *slot = &branch->shared;
    }
    return branch;
}

/* The slot that holds the place's tile, or would. NULL when memory runs out. */
static Shared **descend(Tiles *tiles, strand_tile at, Path *path)
{
    path->depth = 0;
    path->order = tile_order(at);
    Shared **slot = &tiles->root;
    while (*slot && !((*slot)->is_tile && tile_is_at(as_tile(*slot), at))) {
        if (!((*slot)->is_tile ? split(slot, path->depth) : own(slot))) {
            return NULL;
        }
        Branch *branch = (Branch *)*slot;
        slot = &branch->children[digit(path->order, path->depth)];
        path->branches[path->depth++] = branch;
    }
    return slot;
}

/* Carries the period of the path's end up to the root, and drops branches that have become empty.
 */
static void refile(Tiles *tiles, const Path *path, uint32_t period)
{
    Ages ages = {period, period};
    for (unsigned depth = path->depth; depth-- > 0;) {
        Branch *branch = path->branches[depth];
        branch->ages[digit(path->order, depth)] = ages;
        ages = (Ages){UINT32_MAX, 0};
        bool empty = true;
        for (unsigned i = 0; i < WAYS; i++) {
            if (branch->children[i]) {
                const Ages child = branch->ages[i];
                ages.oldest = child.oldest < ages.oldest ? child.oldest : ages.oldest;
                ages.newest = child.newest > ages.newest ? child.newest : ages.newest;
                empty = false;
            }
        }
        if (empty) {
            *(depth ? &path->branches[depth - 1]->children[digit(path->order, depth - 1)]
                    : &tiles->root) = NULL;
            free(branch);
        }
    }
}

const Tile *tiles_find(const Tiles *tiles, strand_tile at)
{
    const uint64_t order = tile_order(at);
    const Shared *shared = tiles->root;
    for (unsigned depth = 0; shared && !shared->is_tile; depth++) {
        shared = ((const Branch *)shared)->children[digit(order, depth)];
    }
    return shared && tile_is_at(as_tile(shared), at) ? as_tile(shared) : NULL;
}

bool tiles_add(Tiles *tiles, Tile *tile)
{
    Path path;
    Shared **slot = descend(tiles, tile->data.at, &path);
    if (!slot) {
        tile_destroy(tile);
        return false;
    }
    *slot = &tile->shared;
    tiles->count++;
    refile(tiles, &path, period_of(tile->data.stamp));
    return true;
}

Tile *tiles_claim(Tiles *tiles, strand_tile at, uint64_t now)
{
    Path path;
    Shared **slot = descend(tiles, at, &path);
    if (!slot || !*slot || !own(slot)) {
        return NULL;
    }
    Tile *tile = as_tile(*slot);
    refile(tiles, &path, period_of(now));
    return tile;
}

const Tile *tiles_oldest(const Tiles *tiles)
{
    const Shared *shared = tiles->root;
    while (shared && !shared->is_tile) {
        const Branch *branch = (const Branch *)shared;
        uint32_t oldest = 0;
        shared = NULL;
        for (unsigned i = 0; i < WAYS; i++) {
            if (branch->children[i] && (!shared || branch->ages[i].oldest < oldest)) {
                shared = branch->children[i];
                oldest = branch->ages[i].oldest;
            }
        }
    }
    return shared ? as_tile(shared) : NULL;
}

bool tiles_remove(Tiles *tiles, strand_tile at)
{
    Path path;
    Shared **slot = descend(tiles, at, &path);
    if (!slot) {
        return false;
    }
    release(*slot);
    *slot = NULL;
    tiles->count--;
    refile(tiles, &path, 0);
    return true;
}

static void visit_under(const Shared *shared, uint64_t since, TileVisitor *visit, void *context)
{
    if (shared->is_tile) {
        if (as_tile(shared)->data.stamp >= since) {
            visit(as_tile(shared), context);
        }
        return;
    }
    const Branch *branch = (const Branch *)shared;
    for (unsigned i = 0; i < WAYS; i++) {
        if (branch->children[i] && branch->ages[i].newest >= period_of(since)) {
            visit_under(branch->children[i], since, visit, context);
        }
    }
}

void tiles_visit(const Tiles *tiles, uint64_t since, TileVisitor *visit, void *context)
{
    if (tiles->root) {
        visit_under(tiles->root, since, visit, context);
    }
}

Tiles tiles_share(const Tiles *tiles)
{
    return (Tiles){retain(tiles->root), tiles->count};
}

void tiles_release(Tiles *tiles)
{
    release(tiles->root);
    *tiles = (Tiles){0};
}
