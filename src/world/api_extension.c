/* A host's own forces, state and channels. */
#include "base/settings.h"
#include "base/text.h"
#include "world/world.h"

#include <stdlib.h>

enum { MOST_EXTENSION_CHANNELS = 4096 };

const strand_schema *strand_extension_schema(void)
{
    static const strand_extension_def defaults = {.size = sizeof(strand_extension_def)};
#define DEF strand_extension_def
    static const strand_setting settings[] = {TEXT_SETTING(name, "What its channels begin with")};
    static const strand_schema schema = SCHEMA("extension", defaults, settings);
    return &schema;
}

static Status enlist(Site *site, const Extension *extension, Error *error)
{
    const strand_extension_def *def = &extension->def;
    for (size_t i = 0; i < def->channel_count; i++) {
        const strand_extension_channel *channel = &def->channels[i];
        if (!channel->name || channel->offset % sizeof(double) != 0 ||
            channel->offset >= def->state_size / sizeof(double) * sizeof(double)) {
            return BAD_INPUT(error,
                             "extension.channels[%zu]: needs a name, and the offset of a double "
                             "within the state",
                             i);
        }
        extension->rows[i] = (ChannelRow){.name = channel->name,
                                          .unit = channel->unit,
                                          .meaning = channel->meaning,
                                          .offset = channel->offset,
                                          .input = channel->input,
                                          .min = channel->min,
                                          .max = channel->max,
                                          .labels = channel->labels};
    }
    if (def->state_size > 0) {
        site_keep(site, def->name, "extension", def->state, def->state_size);
    }
    site_add_channels(site, def->name, extension->rows, def->channel_count,
                      (ChannelSource){.values = def->state});
    return site_commit(site, error);
}

Status strand_extension_add(strand_world *world, const strand_extension_def *def, Error *error)
{
    REQUIRE(def, error);
    Extension extension = {0};
    strand_extension_def *own = &extension.def;
    TRY(settings_accept(strand_extension_schema(), def, own, error));
    TRY(world_require_building(world, "extension", own->name, error));
    if ((own->state_size > 0 && !own->state) || (own->channel_count > 0 && !own->channels)) {
        return BAD_INPUT(error, "extension: `state` or `channels` is NULL, though it has a size");
    }
    if (own->channel_count > MOST_EXTENSION_CHANNELS) {
        return BAD_INPUT(error, "extension.channel_count: may be at most %d",
                         MOST_EXTENSION_CHANNELS);
    }
    own->name = text_copy(own->name);
    extension.rows = calloc(own->channel_count + 1, sizeof *extension.rows);
    const SiteMark mark = site_mark(&world->site);
    const Status status =
        own->name && extension.rows && ARRAY_RESERVE(world->extensions, world->extensions.count + 1)
            ? enlist(&world->site, &extension, error)
            : NO_MEMORY(error);
    if (status != STRAND_OK) {
        site_roll_back(&world->site, mark);
        free((void *)own->name);
        free(extension.rows);
        return status;
    }
    world_reopen(world);
    world->extensions.items[world->extensions.count++] = extension;
    return STRAND_OK;
}
