/* What every other header builds on: vectors, ids, errors and settings.
 *
 * Units are SI and radians. Frames are right-handed with Z up and X forward. A name with a unit
 * suffix, such as `heading_deg`, is the only exception.
 */
#ifndef STRAND_TYPES_H
#define STRAND_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(STRAND_BUILDING_LIBRARY)
#define STRAND_API __declspec(dllexport)
#else
#define STRAND_API
#endif

#ifdef __cplusplus
#define STRAND_BEGIN extern "C" {
#define STRAND_END }
#else
#define STRAND_BEGIN
#define STRAND_END
#endif

STRAND_BEGIN

/* Room for a name, its terminating zero included. */
#define STRAND_NAME_SIZE 64

typedef struct strand_vec3 {
    double x, y, z;
} strand_vec3;

/* A unit quaternion that turns a body's axes into the world's. */
typedef struct strand_quat {
    double w, x, y, z;
} strand_quat;

typedef struct strand_pose {
    strand_vec3 position;
    strand_quat rotation;
} strand_pose;

/* One simulation. Use a world from one thread at a time; different worlds share nothing. */
typedef struct strand_world strand_world;

/* Names a thing in a world: a body, a vehicle, an obstacle. All zeros names nothing. An id of
 * another kind, or from before a reset, is refused with STRAND_STALE_ID: find the thing again. */
typedef struct strand_id {
    uint16_t kind;
    uint16_t index;
    uint32_t generation;
} strand_id;

typedef enum strand_status {
    STRAND_OK = 0,
    STRAND_BAD_INPUT,  /* An argument, a setting or a file is wrong. Nothing has changed. */
    STRAND_STALE_ID,   /* The id names nothing in this world. Nothing has changed. */
    STRAND_NO_MEMORY,  /* An allocation failed. */
    STRAND_RUN_FAILED, /* The simulation has stopped. A reset or a restore revives it. */
    STRAND_IO_FAILED   /* A file could not be written. */
} strand_status;

/* A function that can fail returns its status and takes one of these last. It is filled on failure
 * only, and may be NULL. The message reads "place: what is wrong, and what would be right". */
typedef struct strand_error {
    strand_status status;
    char message[1024];
} strand_error;

/* What a place on the ground or on an obstacle is made of. */
typedef enum strand_surface {
    STRAND_SURFACE_HARD = 0,
    STRAND_SURFACE_DRY_SAND,
    STRAND_SURFACE_WET_SAND,
    STRAND_SURFACE_SATURATED_SAND,
    STRAND_SURFACE_EARTH,
    STRAND_SURFACE_GRASS,
    STRAND_SURFACE_COBBLES,
    STRAND_SURFACE_ROCK,
    STRAND_SURFACE_PLANKS,
    STRAND_SURFACE_SNOW
} strand_surface;

/* Settings are structs named `strand_*_def`. Each begins with its own size and only ever grows at
 * the end, so a program keeps working with a newer library. Each has a schema, which gives its
 * defaults and describes its fields to scenarios, bindings and the manual:
 *
 *     strand_world_def def;
 *     strand_defaults(strand_world_schema(), &def, sizeof def);
 */
typedef enum strand_setting_type {
    STRAND_SETTING_NUMBER,  /* double */
    STRAND_SETTING_INTEGER, /* int32_t */
    STRAND_SETTING_FLAG,    /* bool */
    STRAND_SETTING_TEXT,    /* const char *, or NULL */
    STRAND_SETTING_PATH,    /* const char *, or NULL: a file or a folder */
    STRAND_SETTING_VECTOR,  /* strand_vec3 */
    STRAND_SETTING_CHOICE,  /* int32_t: an index into `labels` */
    STRAND_SETTING_GROUP    /* a pointer to the settings that `group` describes, or NULL */
} strand_setting_type;

typedef struct strand_schema strand_schema;

typedef struct strand_setting {
    const char *name; /* The field's name, and its key in a scenario. */
    strand_setting_type type;
    size_t offset;
    const char *unit;
    const char *meaning;
    double min, max;           /* Of a number, an integer or a vector's parts, inclusive. */
    const char *const *labels; /* Of a choice; ends with NULL. */
    const strand_schema *(*group)(void);
} strand_setting;

struct strand_schema {
    const char *name;
    size_t size;
    const void *defaults;
    const strand_setting *settings; /* Fields that only a program can fill are not listed. */
    size_t setting_count;
};

/* Fills the `size` bytes at `def` with the schema's defaults. */
STRAND_API void strand_defaults(const strand_schema *schema, void *def, size_t size);

/* The library's version, as "major.minor.patch". */
STRAND_API const char *strand_version(void);

/* Writes where `relative` lies in the `share` folder installed with the library, such as
 * "chrono/data/vehicle", "strand/scenarios" or "strand/fonts". */
STRAND_API strand_status strand_share_path(const char *relative, char *path, size_t size,
                                           strand_error *error);

STRAND_END
#endif
