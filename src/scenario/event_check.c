#include "scenario/event_check.h"

#include "base/text.h"
#include "scenario/limits.h"

#include <stdlib.h>
#include <strand/event.h>
#include <string.h>

typedef ARRAY(const char *) Types;

/* Those of the scenario's actions and of its host. */
static Status gather_types(Loader *loader, const Programme *programme, const Value *host_events,
                           Types *types, Error *error)
{
    bool kept = true;
    for (size_t i = 0; i < programme->actions.count; i++) {
        const Action *action = &programme->actions.items[i];
        kept &= action->kind != ACTION_EMIT || ARRAY_PUSH(*types, action->type);
    }
    ValueList listed;
    TRY(value_list(&loader->arena, host_events, MOST_THINGS, &listed, error));
    for (int i = 0; i < listed.count; i++) {
        const char *type = NULL;
        TRY(value_text(listed.items[i], &type, error));
        kept &= ARRAY_PUSH(*types, type);
    }
    return kept ? STRAND_OK : NO_MEMORY(error);
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Everything that the library names in an event has channels under that name. */
static bool is_thing(const strand_world *world, const char *name)
{
    const size_t length = strlen(name);
    for (strand_channel i = 0; i < strand_channel_count(world); i++) {
        const char *channel = strand_channel_describe(world, i)->name;
        if (strncmp(channel, name, length) == 0 && channel[length] == '.') {
            return true;
        }
    }
    return false;
}

static Status check_name(const Programme *programme, const strand_event_type *type,
                         const char *name, Error *error)
{
    if (strcmp(type->name, "scene") == 0) {
        return programme_find_scene(programme, name, &(int){0}, error);
    }
    if (strcmp(type->name, "expectation") == 0 || is_thing(programme->world, name)) {
        return STRAND_OK;
    }
    return BAD_INPUT(error, "the event \"%s\" names a %s, but there is no \"%s\"", type->type,
                     type->name, name);
}

static Status check_listener(const Programme *programme, const Condition *listener,
                             const Types *sorted, Error *error)
{
    if (sorted->items && bsearch((const void *)&listener->type, (const void *)sorted->items,
                                 sorted->count, sizeof *sorted->items, compare_texts)) {
        return STRAND_OK;
    }
    Nearest nearest = {.wanted = listener->type};
    const strand_event_type *known = NULL;
    for (int32_t i = 0; (known = strand_event_type_list(i)); i++) {
        if (strcmp(known->type, listener->type) == 0) {
            return listener->name ? check_name(programme, known, listener->name, error) : STRAND_OK;
        }
    }
    for (int32_t i = 0; (known = strand_event_type_list(i)); i++) {
        nearest_offer(&nearest, known->type);
    }
    for (size_t i = 0; i < sorted->count; i++) {
        nearest_offer(&nearest, sorted->items[i]);
    }
    return BAD_INPUT(error,
                     "nothing emits the event \"%s\"; did you mean \"%s\"? If your program "
                     "emits it, list it in `host_events`",
                     listener->type, nearest.best);
}

Status events_check(Loader *loader, const Programme *programme, const Value *host_events,
                    Error *error)
{
    Types types = {0};
    Status status = gather_types(loader, programme, host_events, &types, error);
    if (types.items) {
        qsort((void *)types.items, types.count, sizeof *types.items, compare_texts);
    }
    for (size_t i = 0; status == STRAND_OK && i < programme->listeners.count; i++) {
        const Condition *listener = &programme->conditions.items[programme->listeners.items[i]];
        status = check_listener(programme, listener, &types, error);
        if (status != STRAND_OK) {
            error_locate(error, "%s", listener->written_at);
        }
    }
    free((void *)types.items);
    return status;
}
