/* Channels and events. */
#include "world/world.h"

#include "base/text.h"

static const Channel *channel_at(const strand_world *world, strand_channel channel)
{
    const bool known = channel >= 0 && channel < strand_channel_count(world);
    return known ? &world->site.registry->channels.items[channel] : NULL;
}

static Status require_channel(const strand_world *world, strand_channel channel,
                              const Channel **found, Error *error)
{
    *found = channel_at(world, channel);
    if (!*found) {
        return world ? BAD_INPUT(error, "there is no channel number %d; the world has %d",
                                 (int)channel, (int)strand_channel_count(world))
                     : BAD_INPUT(error, "the channel's world is NULL");
    }
    return STRAND_OK;
}

int32_t strand_channel_count(const strand_world *world)
{
    return world ? (int32_t)world->site.registry->channels.count : 0;
}

const strand_channel_info *strand_channel_describe(const strand_world *world,
                                                   strand_channel channel)
{
    const Channel *found = channel_at(world, channel);
    return found ? &found->info : NULL;
}

Status strand_channel_find(const strand_world *world, const char *name, strand_channel *channel,
                           Error *error)
{
    REQUIRE(world, error);
    REQUIRE(name, error);
    REQUIRE(channel, error);
    const Registry *registry = world->site.registry;
    *channel = registry_channel(registry, name);
    if (*channel >= 0) {
        return STRAND_OK;
    }
    Nearest nearest = {.wanted = name, .distance = SIZE_MAX, .best = "time"};
    for (size_t i = 0; error && i < registry->channels.count; i++) {
        nearest_offer(&nearest, registry->channels.items[i].info.name);
    }
    return BAD_INPUT(error, "unknown channel \"%s\"; the nearest is \"%s\"", name, nearest.best);
}

double strand_channel_value(const strand_world *world, strand_channel channel)
{
    return channel_at(world, channel) ? site_get(&world->site, channel) : NAN;
}

Status strand_channel_read(const strand_world *world, const strand_channel *channels, int32_t count,
                           double *values, Error *error)
{
    REQUIRE(world, error);
    for (int32_t i = 0; i < count; i++) {
        REQUIRE(channels, error);
        REQUIRE(values, error);
        const Channel *found = NULL;
        TRY(require_channel(world, channels[i], &found, error));
        values[i] = site_get(&world->site, channels[i]);
    }
    return count < 0 ? BAD_INPUT(error, "cannot read %d channels", (int)count) : STRAND_OK;
}

static Status check_input(const strand_world *world, strand_channel channel, double value,
                          Error *error)
{
    const Channel *found = NULL;
    TRY(require_channel(world, channel, &found, error));
    const strand_channel_info *info = &found->info;
    if (!info->input) {
        return BAD_INPUT(error, "%s: is measured, and cannot be set", info->name);
    }
    if (!(isfinite(value) && value >= info->min && value <= info->max)) {
        return BAD_INPUT(error, "%s: is %g, but must be from %g to %g", info->name, value,
                         info->min, info->max);
    }
    if (info->labels && value != floor(value)) {
        return BAD_INPUT(error, "%s: is %g, but must be a whole number", info->name, value);
    }
    return STRAND_OK;
}

Status strand_channel_write(strand_world *world, const strand_channel *channels, int32_t count,
                            const double *values, Error *error)
{
    REQUIRE(world, error);
    for (int32_t i = 0; i < count; i++) {
        REQUIRE(channels, error);
        REQUIRE(values, error);
        TRY(check_input(world, channels[i], values[i], error));
    }
    for (int32_t i = 0; i < count; i++) {
        site_set(&world->site, channels[i], values[i]);
    }
    return count < 0 ? BAD_INPUT(error, "cannot set %d channels", (int)count) : STRAND_OK;
}

Status strand_channel_set(strand_world *world, strand_channel channel, double value, Error *error)
{
    return strand_channel_write(world, &channel, 1, &value, error);
}

Status strand_channel_label_value(const strand_world *world, strand_channel channel,
                                  const char *label, double *value, Error *error)
{
    const Channel *found = NULL;
    TRY(require_channel(world, channel, &found, error));
    REQUIRE(label, error);
    REQUIRE(value, error);
    const strand_channel_info *info = &found->info;
    if (!info->labels) {
        return BAD_INPUT(error, "%s: is \"%s\", but must be a number", info->name, label);
    }
    const int index = labels_index(info->labels, label);
    if (index < 0) {
        char known[512];
        labels_join(info->labels, known, sizeof known);
        return BAD_INPUT(error, "%s: is \"%s\", but must be %s", info->name, label, known);
    }
    *value = index;
    return STRAND_OK;
}

double strand_get(const strand_world *world, const char *name)
{
    return world && name ? strand_channel_value(world, registry_channel(world->site.registry, name))
                         : NAN;
}

Status strand_set(strand_world *world, const char *name, double value, Error *error)
{
    strand_channel channel = 0;
    TRY(strand_channel_find(world, name, &channel, error));
    return strand_channel_set(world, channel, value, error);
}

uint64_t strand_event_cursor(const strand_world *world)
{
    return world ? world->site.registry->event_count : 0;
}

const strand_event *strand_event_next(const strand_world *world, uint64_t *cursor)
{
    const uint64_t count = strand_event_cursor(world);
    if (!cursor || *cursor >= count) {
        return NULL;
    }
    if (count - *cursor > STRAND_EVENT_BACKLOG) {
        *cursor = count - STRAND_EVENT_BACKLOG;
    }
    return &world->site.registry->events[(*cursor)++ % STRAND_EVENT_BACKLOG];
}

Status strand_event_emit(strand_world *world, const char *type, const char *name, const char *cause,
                         double value, bool fallback, Error *error)
{
    REQUIRE(world, error);
    REQUIRE(type, error);
    REQUIRE(name, error);
    if (!isfinite(value)) {
        return BAD_INPUT(error, "event \"%s\": its value is %g, but must be finite", type, value);
    }
    Registry *registry = world->site.registry;
    site_emit(&world->site, type, name, cause, value);
    registry->events[(registry->event_count - 1) % STRAND_EVENT_BACKLOG].fallback = fallback;
    return STRAND_OK;
}
