/* The lists behind a site: kept state, channels, bodies, hazards and events. */
#pragma once

#include "base/array.h"
#include "part/looks.h"
#include "part/obstacles.h"

#include <strand/channel.h>
#include <strand/event.h>

enum { FULL_NAME_SIZE = 2 * STRAND_NAME_SIZE };

typedef struct Block {
    char name[FULL_NAME_SIZE];
    void *state;
    size_t size;
} Block;

typedef struct Channel {
    strand_channel_info info; /* It owns `name`. */
    const ChannelRow *row;
    ChannelSource source;
    uint64_t name_hash;
} Channel;

typedef struct NamedBody {
    char *name;
    BodyIndex body;
    int32_t obstacle; /* its number, or -1 */
    uint32_t generation;
    Pose previous; /* before the last step of an advance */
    Look look;
} NamedBody;

struct Registry {
    ARRAY(Block) blocks;
    ARRAY(Channel) channels;
    ARRAY(NamedBody) bodies;
    ARRAY(const Hazard *) hazards;
    MeshCache mesh_cache;
    strand_event events[STRAND_EVENT_BACKLOG];
    uint64_t event_count;
    uint32_t generation; /* the last one given out */
    Error failure;       /* the first since the last commit */
};

/* How much a site holds: a place to roll back to. */
typedef struct SiteMark {
    size_t dynamics, blocks, channels, bodies, hazards;
} SiteMark;

SiteMark site_mark(const Site *site);
void site_roll_back(Site *site, SiteMark mark);

/* Reports what has failed since the mark, and readies the system for stepping. */
Status site_commit(Site *site, Error *error);

void registry_destroy(Registry *registry);

/* Both return -1 for an unknown name. */
int32_t registry_channel(const Registry *registry, const char *name);
int32_t registry_body(const Registry *registry, const char *name);

Status registry_find_body(const Registry *registry, const char *name, int32_t *index, Error *error);

/* Adds the channels that all bodies share. */
void site_add_body_channels(Site *site, const char *name, BodyIndex body);
