/* The soil's memory: tiles of nodes, in a directory that saves share until it is written.
 *
 * The directory is a hash trie whose branches and tiles count their owners. Sharing it is one
 * increment; a write copies the path to its tile. Counts are atomic, and what has several owners is
 * never written, so each owner may live on a thread of its own.
 */
#pragma once

#include <strand/ground.h>

enum {
    TILE_SIDE = STRAND_TILE_NODES,
    TILE_NODES = TILE_SIDE * TILE_SIDE,
    /* A node's kind is its material, plus this if it is saturated. */
    SATURATED_KIND = STRAND_GROUND_MATERIALS,
    HARD_KIND = UINT8_MAX,
};

/* One bit for each node of a tile's row. */
typedef uint16_t RowBits;

/* All of a tile that is saved. It has no padding. */
typedef struct TileData {
    float base[TILE_NODES]; /* m above `datum`: the ground before any wheel came */
    float normal_x[TILE_NODES], normal_y[TILE_NODES], normal_z[TILE_NODES];
    float offset[TILE_NODES];     /* m above the base */
    float compaction[TILE_NODES]; /* m, vertically: the plastic sinkage; below 0, the depth of spoil
                                   */
    float slid[TILE_NODES];       /* m: Janosi's j */
    float shear_x[TILE_NODES], shear_y[TILE_NODES]; /* Pa: the stress that sticking holds */
    uint8_t kind[TILE_NODES];
    RowBits pressed[TILE_SIDE]; /* by a wheel in the step `stamp`, and in the one before */
    RowBits pressed_before[TILE_SIDE];
    double datum;
    uint64_t stamp; /* the last step that wrote to it */
    strand_tile at;
} TileData;

typedef struct Shared {
    int owners; /* read and written atomically */
    bool is_tile;
} Shared;

typedef struct Tile {
    TileData data;
    Shared shared;
    uint64_t kinds; /* a bit for each kind of soil in it */
    RowBits soft[TILE_SIDE];
    void *block; /* from malloc; the tile is aligned for vectors within it */
} Tile;

/* Starts as `{0}`. */
typedef struct Tiles {
    Shared *root;
    size_t count;
} Tiles;

/* The tile that holds a node, along one axis. */
static inline int32_t tile_of(int64_t node)
{
    return (int32_t)((node - (node < 0 ? TILE_SIDE - 1 : 0)) / TILE_SIDE);
}

static inline bool tile_is_at(const Tile *tile, strand_tile at)
{
    return tile->data.at.column == at.column && tile->data.at.row == at.row;
}

/* What a wheel reads of a row that is near it, and what else of one that it presses. */
static inline void tile_prefetch_level(const TileData *data, int row)
{
    const int at = row * TILE_SIDE;
    __builtin_prefetch(data->base + at);
    __builtin_prefetch(data->offset + at);
    __builtin_prefetch(data->compaction + at);
}

static inline void tile_prefetch_law(const TileData *data, int row)
{
    const int at = row * TILE_SIDE;
    __builtin_prefetch(data->normal_x + at);
    __builtin_prefetch(data->normal_y + at);
    __builtin_prefetch(data->normal_z + at);
    __builtin_prefetch(data->slid + at);
    __builtin_prefetch(data->shear_x + at);
    __builtin_prefetch(data->shear_y + at);
}

/* Its data is not set. NULL when memory runs out. */
Tile *tile_create(void);
void tile_destroy(Tile *tile);

/* Sets `kinds` and `soft` from the nodes. */
void tile_summarize(Tile *tile);

/* Tiles are visited, and ties in age are broken, in the order of this number. */
uint64_t tile_order(strand_tile at);

const Tile *tiles_find(const Tiles *tiles, strand_tile at);

/* Takes over a tile of a place that has none. When memory runs out, destroys it and gives false. */
bool tiles_add(Tiles *tiles, Tile *tile);

/* Makes an existing tile the directory's own, and files it as written in step `now`. The caller
 * sets its stamp. NULL when memory runs out. */
Tile *tiles_claim(Tiles *tiles, strand_tile at, uint64_t now);

/* Ages are filed coarsely: while this holds, a claimed tile need not be filed again. */
bool tiles_same_period(uint64_t stamp, uint64_t now);

/* The tile that was written longest ago, or NULL. */
const Tile *tiles_oldest(const Tiles *tiles);

/* Of an existing tile. False when memory runs out. */
bool tiles_remove(Tiles *tiles, strand_tile at);

/* Visits the tiles that were written in step `since` or later. */
typedef void TileVisitor(const Tile *tile, void *context);
void tiles_visit(const Tiles *tiles, uint64_t since, TileVisitor *visit, void *context);

Tiles tiles_share(const Tiles *tiles);
void tiles_release(Tiles *tiles);
