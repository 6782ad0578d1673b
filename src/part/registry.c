#include "part/registry.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static void note_memory(Registry *registry, bool enough)
{
    if (!enough && registry->failure.status == STRAND_OK) {
        (void)NO_MEMORY(&registry->failure);
    }
}

static void note_clash(Registry *registry, const char *what, const char *name)
{
    if (registry->failure.status == STRAND_OK) {
        (void)BAD_INPUT(&registry->failure, "there is already a %s \"%s\"; choose another name",
                        what, name);
    }
}

void site_keep(Site *site, const char *owner, const char *name, void *state, size_t size)
{
    Registry *registry = site->registry;
    Block block = {.state = state, .size = size};
    text_format(block.name, sizeof block.name, "%s.%s", owner, name);
    for (size_t i = 0; i < registry->blocks.count; i++) {
        if (strcmp(registry->blocks.items[i].name, block.name) == 0) {
            note_clash(registry, "state", block.name);
        }
    }
    note_memory(registry, ARRAY_PUSH(registry->blocks, block));
}

static uint64_t name_hash(const char *name)
{
    return hash_bytes(0, name, strlen(name));
}

int32_t registry_channel(const Registry *registry, const char *name)
{
    const uint64_t hash = name_hash(name);
    for (size_t i = 0; i < registry->channels.count; i++) {
        const Channel *channel = &registry->channels.items[i];
        if (channel->name_hash == hash && strcmp(channel->info.name, name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

void site_add_channels(Site *site, const char *prefix, const ChannelRow *rows, size_t count,
                       ChannelSource source)
{
    Registry *registry = site->registry;
    for (const ChannelRow *row = rows; row < rows + count; row++) {
        char name[2 * FULL_NAME_SIZE];
        text_format(name, sizeof name, "%s%s%s", prefix, prefix[0] ? "." : "", row->name);
        if (registry_channel(registry, name) >= 0) {
            note_clash(registry, "channel", name);
        }
        char *owned = text_copy(name);
        const Channel channel = {{owned, row->unit ? row->unit : "",
                                  row->meaning ? row->meaning : "", row->input, row->min, row->max,
                                  row->labels},
                                 row,
                                 source,
                                 name_hash(name)};
        if (!owned || !ARRAY_PUSH(registry->channels, channel)) {
            free(owned);
            note_memory(registry, false);
        }
    }
}

double site_get(const Site *site, int32_t channel)
{
    const Channel *found = &site->registry->channels.items[channel];
    if (found->row->read) {
        return found->row->read(found->source.part, found->source.index, site);
    }
    return *(const double *)((const char *)found->source.values + found->row->offset);
}

void site_set(Site *site, int32_t channel, double value)
{
    const Channel *found = &site->registry->channels.items[channel];
    *(double *)((char *)found->source.values + found->row->offset) = value;
    if (found->row->on_set) {
        found->row->on_set(found->source.part, found->source.index);
    }
}

int32_t registry_body(const Registry *registry, const char *name)
{
    for (size_t i = 0; i < registry->bodies.count; i++) {
        if (strcmp(registry->bodies.items[i].name, name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

Status registry_find_body(const Registry *registry, const char *name, int32_t *index, Error *error)
{
    *index = registry_body(registry, name);
    if (*index >= 0) {
        return STRAND_OK;
    }
    Nearest nearest = {.wanted = name};
    for (size_t i = 0; i < registry->bodies.count; i++) {
        nearest_offer(&nearest, registry->bodies.items[i].name);
    }
    return nearest.best ? BAD_INPUT(error, "there is no body \"%s\"; the nearest is \"%s\"", name,
                                    nearest.best)
                        : BAD_INPUT(error, "there is no body \"%s\"; the world has none", name);
}

Status site_find_body(const Site *site, const char *name, BodyIndex *body, Error *error)
{
    int32_t index = 0;
    TRY(registry_find_body(site->registry, name, &index, error));
    *body = site->registry->bodies.items[index].body;
    return STRAND_OK;
}

void site_add_body(Site *site, const char *name, BodyIndex body, bool channels)
{
    Registry *registry = site->registry;
    if (body == DYNAMICS_NONE) {
        return;
    }
    if (registry_body(registry, name) >= 0) {
        note_clash(registry, "body", name);
    }
    const NamedBody named = {.name = text_copy(name),
                             .body = body,
                             .obstacle = -1,
                             .generation = ++registry->generation,
                             .previous = dynamics_body(site->dynamics, body)->pose};
    if (!named.name || !ARRAY_PUSH(registry->bodies, named)) {
        free(named.name);
        note_memory(registry, false);
    }
    if (channels) {
        site_add_body_channels(site, name, body);
    }
}

void site_add_visual(Site *site, BodyIndex body, const Visual *visual)
{
    Registry *registry = site->registry;
    for (size_t i = registry->bodies.count; i-- > 0;) {
        if (registry->bodies.items[i].body == body) {
            note_memory(registry, look_add(&registry->bodies.items[i].look, visual));
            return;
        }
    }
    if (body != DYNAMICS_NONE && registry->failure.status == STRAND_OK) {
        (void)BAD_INPUT(&registry->failure, "a body must be named before it is given a look");
    }
}

void site_add_hazard(Site *site, const Hazard *hazard)
{
    note_memory(site->registry, ARRAY_PUSH(site->registry->hazards, hazard));
}

size_t site_hazards(const Site *site, const Hazard *const **hazards)
{
    *hazards = site->registry->hazards.items;
    return site->registry->hazards.count;
}

void site_emit(Site *site, const char *type, const char *name, const char *cause, double value)
{
    Registry *registry = site->registry;
    /* Through a copy, because the texts may be those of the event that this one replaces. */
    strand_event event = {.time = site->time, .value = value};
    text_format(event.type, sizeof event.type, "%s", type);
    text_format(event.name, sizeof event.name, "%s", name);
    text_format(event.cause, sizeof event.cause, "%s", cause ? cause : "");
    registry->events[registry->event_count++ % STRAND_EVENT_BACKLOG] = event;
}

SiteMark site_mark(const Site *site)
{
    const Registry *registry = site->registry;
    return (SiteMark){dynamics_mark(site->dynamics), registry->blocks.count,
                      registry->channels.count, registry->bodies.count, registry->hazards.count};
}

static void truncate_lists(Registry *registry, SiteMark mark)
{
    while (registry->channels.count > mark.channels) {
        free((void *)registry->channels.items[--registry->channels.count].info.name);
    }
    while (registry->bodies.count > mark.bodies) {
        NamedBody *named = &registry->bodies.items[--registry->bodies.count];
        free(named->name);
        look_free(&named->look);
    }
    registry->blocks.count = mark.blocks;
    registry->hazards.count = mark.hazards;
    registry->failure.status = STRAND_OK;
}

void site_roll_back(Site *site, SiteMark mark)
{
    dynamics_roll_back(site->dynamics, mark.dynamics);
    truncate_lists(site->registry, mark);
}

Status site_commit(Site *site, Error *error)
{
    const Error *failure = &site->registry->failure;
    if (failure->status != STRAND_OK) {
        return FAIL(error, failure->status, "%s", failure->message);
    }
    return dynamics_commit(site->dynamics, error);
}

void registry_destroy(Registry *registry)
{
    if (registry) {
        truncate_lists(registry, (SiteMark){0});
        mesh_cache_free(&registry->mesh_cache);
        free(registry->blocks.items);
        free(registry->channels.items);
        free(registry->bodies.items);
        free(registry->hazards.items);
        free(registry);
    }
}
