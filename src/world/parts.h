/* What the files that implement the public API need from a world. */
#pragma once

#include "part/site.h"

#include <strand/world.h>

/* A world's site. Both are NULL for NULL. */
Site *world_site(strand_world *world);
const Site *world_const_site(const strand_world *world);

/* Builds a part into the site, or releases all of its own memory and fails. */
typedef Status PartBuilder(Site *site, const void *def, void **part, Error *error);

typedef struct PartRecipe {
    const PartType *type;
    const char *name;
    PartBuilder *build;
    const strand_schema *schema;
    const void *def; /* as accepted by settings_accept */
} PartRecipe;

/* Checks the name and the moment, builds, and takes over the part. After a failure the world is as
 * it was. `id` may be NULL. */
Status world_add_part(strand_world *world, const PartRecipe *recipe, strand_id *id, Error *error);

/* Refuses a NULL world, and an id that is stale or of another type. */
Status world_find_part(const strand_world *world, strand_id id, const PartType *type, void **part,
                       Error *error);

/* The same without a message: NULL for what that refuses. */
void *world_part(const strand_world *world, strand_id id, const PartType *type);

/* Refuses to change `what` once the world holds anything that stands on it or floats in it. */
Status world_require_empty(const strand_world *world, const char *what, Error *error);

/* Takes over `ground` in place of the present one. */
void world_replace_ground(strand_world *world, Ground *ground);

/* Call after placing bodies, so that they are not drawn on their way there. */
void world_bodies_jumped(strand_world *world);
