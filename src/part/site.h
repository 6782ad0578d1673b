/* What a vehicle or a craft is built into and acts on: the system, its surroundings and the lists
 * of state, channels, bodies and events.
 *
 * As in dynamics.h, a `site_add_*` or `site_keep` that fails is reported when the part is finished.
 */
#pragma once

#include "base/random.h"
#include "dynamics/dynamics.h"
#include "ground/ground.h"
#include "weather/weather.h"

typedef struct Registry Registry;
typedef struct Obstacles Obstacles;

typedef struct Site {
    Dynamics *dynamics;
    Ground *ground;
    Obstacles *obstacles;
    Registry *registry;
    Sea sea;
    Wind wind;
    Vec3 gravity;
    double step; /* s */
    double
        time; /* s: at the step's start in `control` and `apply_forces`, at its end in `observe` */
    Random random;
} Site;

/* What the world calls in each step. Any but `destroy` may be NULL. */
typedef struct PartType {
    const char *kind; /* as in strand_world_list */
    void (*control)(void *part, Site *site);
    void (*apply_forces)(void *part, Site *site);
    void (*observe)(void *part, Site *site); /* after Chrono's step: filters and events */
    void (*destroy)(void *part);
    void (*decide)(void *part, Site *site); /* before all else: sets other parts' inputs */
} PartType;

/* Names bytes without pointers that are saved, restored and reset with the world. All that a part
 * changes must lie in such blocks. Saved files outlive releases, so a block's struct only ever
 * grows at its end; what an older file lacks keeps its value from the start. */
void site_keep(Site *site, const char *owner, const char *name, void *state, size_t size);

/* One row of a part's static table of channels. */
typedef struct ChannelRow {
    const char *name;
    const char *unit;
    const char *meaning;
    size_t offset; /* of a double in the source's `values`, unless there is a `read` */
    double (*read)(const void *part, int index, const Site *site); /* for what no step needs */
    bool input; /* An input is written at `offset`. */
    double min, max;
    const char *const *labels;
    void (*on_set)(void *part, int index); /* after an input has been written, or NULL */
} ChannelRow;

typedef struct ChannelSource {
    void *values;
    void *part;
    int index; /* which wheel or rotor */
} ChannelSource;

/* Adds "<prefix>.<name>" for each row. The rows outlive the world. */
void site_add_channels(Site *site, const char *prefix, const ChannelRow *rows, size_t count,
                       ChannelSource source);

/* Another part's channel, by its number. A value that is set must lie in the input's range. */
double site_get(const Site *site, int32_t channel);
void site_set(Site *site, int32_t channel, double value);

typedef enum VisualType {
    VISUAL_FILE,
    VISUAL_BOX,
    VISUAL_SPHERE,
    VISUAL_CYLINDER,
    VISUAL_HULL,
    VISUAL_MESH
} VisualType;

/* A piece of a body's look. It becomes meshes only when a host asks for them. */
typedef struct Visual {
    VisualType type;
    Pose pose;        /* in the body's reference frame */
    Vec3 lengths;     /* as in ShapeDef */
    const char *file; /* copied, as are points and indices */
    const Vec3 *points;
    size_t point_count;
    const uint32_t *indices;
    size_t index_count;
    Vec3 color; /* linear; a file brings its own materials */
} Visual;

/* Shows a body to hosts under a name. With `channels` it also gets those that all bodies share:
 * x, y, z, speed, roll, pitch, yaw, yaw_rate, and its quaternion, velocities and specific force. */
void site_add_body(Site *site, const char *name, BodyIndex body, bool channels);
void site_add_visual(Site *site, BodyIndex body, const Visual *visual);

/* An unknown name is refused with the nearest known one. */
Status site_find_body(const Site *site, const char *name, BodyIndex *body, Error *error);

/* `cause` may be NULL. */
void site_emit(Site *site, const char *type, const char *name, const char *cause, double value);
