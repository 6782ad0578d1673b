#include "scenario/action.h"
#include "scenario/condition.h"
#include "scenario/limits.h"
#include "scenario/scene.h"

#include <string.h>

static const char *const keys[] = {"name",           "when",      "cause",   "fallback",
                                   "fallback_cause", "actions",   "ends",    "timeout",
                                   "finally",        "end_cause", "repeats", NULL};

/* All names come first, since a condition may speak of a later scene. */
static Status name_scene(Loader *loader, Programme *programme, const Value *table, Error *error)
{
    TRY(value_check_keys(table, keys, NULL, 0, error));
    const Value *name = value_field(table, "name");
    if (!name) {
        return REFUSE(table, error, "lacks its `name`");
    }
    Scene *scene = &programme->scenes[programme->scene_count];
    TRY(loader_keep_text(loader, name, STRAND_NAME_SIZE, &scene->name, error));
    for (const Scene *earlier = programme->scenes; earlier < scene; earlier++) {
        if (strcmp(earlier->name, scene->name) == 0) {
            return REFUSE(name, error, "\"%s\" already names the scene at %s", scene->name,
                          earlier->place);
        }
    }
    programme->scene_count++;
    return loader_keep_place(loader, table, &scene->place, error);
}

/* Without a text of its own, a cause is its condition in words. */
static Status read_cause(Loader *loader, const Programme *programme, const Value *given,
                         int condition, const char *otherwise, const char **cause, Error *error)
{
    char text[2 * STRAND_NAME_SIZE] = "";
    if (given) {
        return loader_keep_text(loader, given, sizeof text, cause, error);
    }
    if (condition != NONE) {
        condition_describe(programme, condition, text, sizeof text);
    }
    *cause = condition == NONE ? otherwise : arena_text(&loader->kept->arena, text);
    return *cause ? STRAND_OK : NO_MEMORY(error);
}

static Status read_scene(Loader *loader, Programme *programme, const Value *table, int index,
                         Error *error)
{
    Scene *scene = &programme->scenes[index];
    TRY(condition_read(loader, programme, value_field(table, "when"), &scene->when, error));
    TRY(condition_read(loader, programme, value_field(table, "fallback"), &scene->fallback, error));
    TRY(condition_read(loader, programme, value_field(table, "ends"), &scene->ends, error));
    if (scene->fallback != NONE && scene->when == NONE) {
        return REFUSE(table, error, "has a `fallback`, but no `when` for it to stand in for");
    }
    TRY(read_cause(loader, programme, value_field(table, "cause"), scene->when, "the start",
                   &scene->cause, error));
    TRY(read_cause(loader, programme, value_field(table, "fallback_cause"), scene->fallback, "",
                   &scene->fallback_cause, error));
    TRY(read_cause(loader, programme, value_field(table, "end_cause"), scene->ends,
                   "its actions are done", &scene->end_cause, error));
    const Value *timeout = value_field(table, "timeout");
    const Value *repeats = value_field(table, "repeats");
    scene->timeout = NONE;
    TRY(timeout ? programme_read_time(programme, timeout, &scene->timeout, error) : STRAND_OK);
    TRY(repeats ? value_flag(repeats, &scene->repeats, error) : STRAND_OK);
    TRY(actions_read(loader, programme, value_field(table, "actions"), index, true, &scene->actions,
                     error));
    return actions_read(loader, programme, value_field(table, "finally"), index, false,
                        &scene->finally, error);
}

/* A scene that is stuck in itself is named before those that only wait for it. */
static Status check_prospects(const Programme *programme, ValueList tables,
                              const Prospect *prospects, Error *error)
{
    for (int i = 0; i < tables.count; i++) {
        if (prospects[i].begins && !prospects[i].ends) {
            return REFUSE(tables.items[i], error,
                          "the scene \"%s\" can never end, since %s can never come true; change "
                          "that, or give it a `timeout`",
                          programme->scenes[i].name,
                          programme->scenes[i].ends == NONE ? "what it waits for" : "its `ends`");
        }
    }
    for (int i = 0; i < tables.count; i++) {
        if (!prospects[i].begins) {
            return REFUSE(tables.items[i], error,
                          "the scene \"%s\" can never begin, since its `when` can never come true; "
                          "change that, or give it a `fallback`",
                          programme->scenes[i].name);
        }
    }
    return STRAND_OK;
}

static void warn_of_no_end(Loader *loader, const Value *root, const Programme *programme,
                           Prospect *prospects)
{
    bool finishes = false;
    scenes_foresee(programme, true, prospects);
    for (int i = 0; i < programme->scene_count; i++) {
        finishes |= prospects[i].finishes;
    }
    if (!finishes && scenes_can_finish(programme) && !value_field(root, "duration")) {
        loader_note(loader, true, value_field(root, "scenes"),
                    "no chain of fallbacks and timeouts leads to finish(), so a run may never end; "
                    "add them, or a `duration`");
    }
}

Status scenes_read(Loader *loader, const Value *root, Programme *programme, Error *error)
{
    ValueList tables;
    TRY(value_list(&loader->arena, value_field(root, "scenes"), MOST_SCENES, &tables, error));
    programme->scenes = arena_take(&loader->kept->arena, (size_t)tables.count, sizeof(Scene));
    Prospect *prospects = arena_take(&loader->arena, (size_t)tables.count, sizeof *prospects);
    if (!programme->scenes || !prospects) {
        return NO_MEMORY(error);
    }
    for (int i = 0; i < tables.count; i++) {
        TRY(name_scene(loader, programme, tables.items[i], error));
    }
    for (int i = 0; i < tables.count; i++) {
        TRY(read_scene(loader, programme, tables.items[i], i, error));
    }
    scenes_foresee(programme, false, prospects);
    TRY(check_prospects(programme, tables, prospects, error));
    warn_of_no_end(loader, root, programme, prospects);
    return STRAND_OK;
}
