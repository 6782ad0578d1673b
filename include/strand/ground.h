/* The ground: the plane z = 0 or a height map, hard or with soil that keeps ruts.
 *
 * Heights are interpolated bilinearly. Beyond a map's edge the nearest edge's height and material
 * go on without end. Grids run row by row towards +X and +Y, so row 0 is the southern one.
 */
#ifndef STRAND_GROUND_H
#define STRAND_GROUND_H

#include <strand/types.h>

STRAND_BEGIN

/* The default of a number that comes from a preset or a file unless it is given. */
#define STRAND_GROUND_UNSET (-1e300)

#define STRAND_GROUND_MATERIALS 32   /* The most that a ground can have. */
#define STRAND_GROUND_MAP_SIDE 16385 /* The most samples along a side of a map. */

typedef enum strand_soil_preset {
    STRAND_SOIL_CUSTOM = 0, /* All six of kphi to janosi must be given. */
    STRAND_SOIL_DUNE,
    STRAND_SOIL_BEACH,
    STRAND_SOIL_FIRM,
    STRAND_SOIL_DRY_SAND,
    STRAND_SOIL_LETE_SAND,
    STRAND_SOIL_SANDY_LOAM,
    STRAND_SOIL_CLAYEY_SOIL,
    STRAND_SOIL_SNOW
} strand_soil_preset;

/* Pressure is (kc / b + kphi) · sinkage^n. Shear is (cohesion + pressure · tan friction) ·
 * (1 − exp(−distance slid / janosi)). A number that is given replaces the preset's. */
typedef struct strand_soil_def {
    uint32_t size;
    int32_t preset;  /* strand_soil_preset */
    double kphi;     /* Pa/m^n */
    double kc;       /* Pa/m^(n−1); may be negative */
    double n;        /* Bekker's exponent */
    double cohesion; /* Pa */
    double friction_deg;
    double janosi;    /* m */
    double stiffness; /* Pa/m: of unloading and reloading */
    double damping;   /* Pa s/m */
} strand_soil_def;

/* What a part of the ground is made of. */
typedef struct strand_ground_material_def {
    uint32_t size;
    int32_t surface;             /* strand_surface; with soil, HARD stands for the preset's own */
    double friction;             /* of hard ground */
    const strand_soil_def *soil; /* NULL for hard ground */
} strand_ground_material_def;

/* height = offset + scale × value. The map's centre is the origin; a picture's right is +X and its
 * top +Y. A mesh keeps its own coordinates. What is not given comes from the file, or is assumed:
 * see `notes` in strand_ground_map. */
typedef struct strand_heightmap_def {
    uint32_t size;
    const char *file; /* .png, .r16, .raw, .asc, .tif or .obj */
    double spacing;   /* m between samples */
    double scale;     /* m */
    double offset;    /* m */
    double low, high; /* m: the heights of black and white, in place of scale and offset */
    int32_t columns;  /* of `heights`, or of a raw file that is not square */
    int32_t rows;
    const float *heights; /* in place of a file; copied */
    bool y_up;            /* Whether a mesh's Y axis points up, instead of its Z. */
} strand_heightmap_def;

typedef struct strand_ground_def {
    uint32_t size;
    int32_t surface; /* These three are the one material of a ground without `materials`. */
    double friction;
    const strand_soil_def *soil;
    double grid;      /* m between the soil's nodes */
    bool bulldozing;  /* Whether displaced soil is heaped up beside the ruts. */
    double memory_mb; /* Beyond this the oldest ruts are forgotten. 0 keeps all. */
    const strand_heightmap_def *heightmap; /* NULL for the plane z = 0 */

    /* For each of the height map's samples an index into `materials`: as a grey or paletted PNG of
     * the same size, or as an array, which is copied. */
    const char *surface_map;
    const uint8_t *surface_indices;
    const strand_ground_material_def *const *materials;
    int32_t material_count;
} strand_ground_def;

STRAND_API const strand_schema *strand_soil_schema(void);
STRAND_API const strand_schema *strand_ground_material_schema(void);
STRAND_API const strand_schema *strand_heightmap_schema(void);
STRAND_API const strand_schema *strand_ground_schema(void);

/* Checks `soil`, and fills in the numbers that it leaves to its preset. */
STRAND_API strand_status strand_soil_complete(strand_soil_def *soil, strand_error *error);

/* Comes before any vehicle, craft or obstacle is added. */
STRAND_API strand_status strand_ground_set(strand_world *world, const strand_ground_def *def,
                                           strand_error *error);

/* Gives a material that has soil another one, from now until the next reset or restore. -1 stands
 * for every such material. Ruts stay, so the usual moment is just after a reset. */
STRAND_API strand_status strand_ground_change_soil(strand_world *world, int32_t material,
                                                   const strand_soil_def *soil,
                                                   strand_error *error);

typedef struct strand_ground_point {
    double height;
    strand_vec3 normal;
    double friction;  /* of soil, the tangent of its friction angle */
    int32_t surface;  /* strand_surface; sand below the sea's level is SATURATED_SAND */
    int32_t material; /* index */
    bool soft;        /* Whether there is soil to sink into. */
} strand_ground_point;

/* With `ruts` as it is now, and without as it was before any wheel came. */
STRAND_API strand_status strand_ground_sample(const strand_world *world, double x, double y,
                                              bool ruts, strand_ground_point *point,
                                              strand_error *error);

/* Samples `columns` × `rows` heights, `spacing` apart, from (x, y) on. `surfaces` takes a
 * strand_surface for each. Either may be NULL. */
STRAND_API strand_status strand_ground_grid(const strand_world *world, double x, double y,
                                            double spacing, int32_t columns, int32_t rows,
                                            bool ruts, float *heights, uint8_t *surfaces,
                                            strand_error *error);

/* The ground before any wheel came. */
typedef struct strand_ground_map {
    uint64_t identity;     /* Differs between grounds that were set differently. */
    int32_t columns, rows; /* 0 for the plane */
    double x, y, spacing;  /* m: where the first sample lies, and how far apart they are */
    double lowest, highest;
    const float *heights;
    const uint8_t *materials; /* an index for each sample, or NULL if all are 0 */
    int32_t material_count;
    const uint8_t *surfaces; /* each material's strand_surface */
    double soil_grid;        /* m between the soil's nodes, or 0 if all ground is hard */
    const char *notes;       /* Lines that say what was read and what was assumed. */
} strand_ground_map;

/* Holds until the ground is set again. */
STRAND_API const strand_ground_map *strand_ground_base(const strand_world *world);

/* Ruts are kept in square tiles of nodes, which exist only where a wheel has been. Node (i, j) of
 * a tile lies at x = (column · STRAND_TILE_NODES + i) · soil_grid, and likewise in y. */
#define STRAND_TILE_NODES 16

typedef struct strand_tile {
    int32_t column, row;
} strand_tile;

/* What a host has seen of the ruts. Starts as all zeros; each observer keeps its own. */
typedef struct strand_ground_look {
    uint64_t mark[2];
} strand_ground_look;

/* Lists the tiles that have changed, or been forgotten, since `look`, and moves `look` to now. If
 * `*afresh` is set, as after a reset or a restore, drop all ruts first: the list is then complete.
 * Returns the number of tiles. If that exceeds `capacity`, `look` stays: call again with room. */
STRAND_API int32_t strand_ground_changes(const strand_world *world, strand_ground_look *look,
                                         strand_tile *tiles, int32_t capacity, bool *afresh);

/* Writes STRAND_TILE_NODES² values in metres to each array that is not NULL. `offsets` is the
 * height above the base, negative in a rut; `compaction` is how far wheels have pressed the node
 * down. Returns false, with all zeros, where there is no tile. */
STRAND_API bool strand_ground_tile(const strand_world *world, strand_tile tile, float *offsets,
                                   float *compaction);

/* What to enter in Unreal's landscape import for the picture, in centimetres. */
typedef struct strand_landscape {
    int32_t columns, rows;
    strand_vec3 scale;
    strand_vec3 location; /* of the picture's top left corner */
} strand_landscape;

/* Writes the height map as a 16-bit PNG. In Unreal, whose Y is this world's −Y, it gives the same
 * ground. */
STRAND_API strand_status strand_ground_write_landscape(const strand_world *world, const char *path,
                                                       strand_landscape *landscape,
                                                       strand_error *error);

STRAND_END
#endif
