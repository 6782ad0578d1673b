/* Adding parts to a world, and finding them again. */
#include "world/world.h"

#include "base/settings.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PARTS = 4096, LONGEST_NAME = 40 };

static const Part *part_named(const strand_world *world, const char *name)
{
    for (size_t i = 0; i < world->parts.count; i++) {
        if (strcmp(world->parts.items[i].name, name) == 0) {
            return &world->parts.items[i];
        }
    }
    return NULL;
}

Status world_check_name(const strand_world *world, const char *what, const char *name, Error *error)
{
    if (!name || !name[0]) {
        return BAD_INPUT(error, "%s.name: is missing", what);
    }
    if (strlen(name) > LONGEST_NAME) {
        return BAD_INPUT(error, "%s.name: \"%s\" is too long; use at most %d bytes", what, name,
                         LONGEST_NAME);
    }
    for (const char *at = name; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == ',') {
            return BAD_INPUT(error,
                             "%s.name: may hold neither a comma, which separates channels, nor a "
                             "control character",
                             what);
        }
    }
    if (part_named(world, name) || registry_body(world->site.registry, name) >= 0) {
        return BAD_INPUT(error, "%s.name: \"%s\" is taken; choose another", what, name);
    }
    return STRAND_OK;
}

Status world_require_building(const strand_world *world, const char *what, const char *name,
                              Error *error)
{
    TRY(world_require_idle(world, "add to a world", error));
    if (world->state.steps > 0) {
        return BAD_INPUT(
            error, "%s: can only be added before the first step; reset the world first", what);
    }
    if (world->parts.count + world->extensions.count >= MOST_PARTS) {
        return BAD_INPUT(error, "%s: a world may hold at most %d things beside its obstacles", what,
                         MOST_PARTS);
    }
    return world_check_name(world, what, name, error);
}

static strand_id part_id(const strand_world *world, const Part *part)
{
    return (strand_id){ID_PART, (uint16_t)(part - world->parts.items), part->generation};
}

/* Files are known by their effect, since their paths differ between machines. */
static void identify_part(strand_world *world, const PartRecipe *recipe, SiteMark mark)
{
    const Registry *registry = world->site.registry;
    uint64_t hash = hash_bytes(world->identity, recipe->name, strlen(recipe->name));
    hash = recipe->schema ? settings_hash(recipe->schema, recipe->def, hash) : hash;
    for (size_t i = mark.bodies; i < registry->bodies.count; i++) {
        const float mass =
            (float)dynamics_body(world->site.dynamics, registry->bodies.items[i].body)->mass;
        hash = hash_bytes(hash, &mass, sizeof mass);
    }
    world->identity = hash;
}

Status world_add_part(strand_world *world, const PartRecipe *recipe, strand_id *id, Error *error)
{
    TRY(world_require_building(world, recipe->type->kind, recipe->name, error));
    Site *site = &world->site;
    Part part = {.type = recipe->type, .name = text_copy(recipe->name)};
    const SiteMark mark = site_mark(site);
    Status status = part.name && ARRAY_RESERVE(world->parts, world->parts.count + 1)
                        ? recipe->build(site, recipe->def, &part.self, error)
                        : NO_MEMORY(error);
    const bool built = status == STRAND_OK;
    if (built) {
        status = site_commit(site, error);
    }
    if (status != STRAND_OK) {
        site_roll_back(site, mark);
        (void)site_commit(site, NULL);
        if (built) {
            part.type->destroy(part.self);
        }
        free(part.name);
        return status;
    }
    world_reopen(world);
    identify_part(world, recipe, mark);
    part.generation = ++site->registry->generation;
    world->parts.items[world->parts.count] = part;
    if (id) {
        *id = part_id(world, &world->parts.items[world->parts.count]);
    }
    world->parts.count++;
    return STRAND_OK;
}

Status world_find_part(const strand_world *world, strand_id id, const PartType *type, void **part,
                       Error *error)
{
    if (!world) {
        return BAD_INPUT(error, "the %s's world is NULL", type->kind);
    }
    const Part *found =
        id.kind == ID_PART && id.index < world->parts.count ? &world->parts.items[id.index] : NULL;
    if (!found || found->generation != id.generation || found->type != type) {
        return FAIL(error, STRAND_STALE_ID,
                    "the id names no %s of this world; after a reset, find it again by its name",
                    type->kind);
    }
    *part = found->self;
    return STRAND_OK;
}

void *world_part(const strand_world *world, strand_id id, const PartType *type)
{
    void *part = NULL;
    return world_find_part(world, id, type, &part, NULL) == STRAND_OK ? part : NULL;
}

Status strand_world_find(const strand_world *world, const char *name, strand_id *id, Error *error)
{
    REQUIRE(world, error);
    REQUIRE(name, error);
    REQUIRE(id, error);
    const Part *part = part_named(world, name);
    if (part) {
        *id = part_id(world, part);
        return STRAND_OK;
    }
    Nearest nearest = {.wanted = name};
    for (size_t i = 0; i < world->site.obstacles->all.count; i++) {
        const Obstacle *obstacle = world->site.obstacles->all.items[i];
        if (strcmp(obstacle->plan->name, name) == 0) {
            return strand_body_find(world, name, id, error);
        }
        nearest_offer(&nearest, obstacle->plan->name);
    }
    for (size_t i = 0; i < world->parts.count; i++) {
        nearest_offer(&nearest, world->parts.items[i].name);
    }
    return nearest.best ? BAD_INPUT(error, "nothing is named \"%s\"; the nearest is \"%s\"", name,
                                    nearest.best)
                        : BAD_INPUT(error, "nothing is named \"%s\"; the world is empty", name);
}

const char *strand_world_list(const strand_world *world, const char *kind, int32_t index,
                              strand_id *id)
{
    for (size_t i = 0; world && kind && i < world->parts.count; i++) {
        const Part *part = &world->parts.items[i];
        if (strcmp(part->type->kind, kind) == 0 && index >= 0 && index-- == 0) {
            if (id) {
                *id = part_id(world, part);
            }
            return part->name;
        }
    }
    return NULL;
}
