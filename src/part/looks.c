#include "part/looks.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { ROUND_SEGMENTS = 24, ROD_SEGMENTS = 10 };
static const double rod_diameter = 0.15; /* m: thinner cylinders need fewer sides */
static const float plain_roughness = 0.6F;

static void *copy_of(const void *items, size_t size)
{
    void *copy = items && size ? malloc(size) : NULL;
    return copy ? memcpy(copy, items, size) : NULL;
}

static void visual_free(Visual *visual)
{
    free((void *)visual->file);
    free((void *)visual->points);
    free((void *)visual->indices);
}

bool look_add(Look *look, const Visual *visual)
{
    Visual own = *visual;
    own.file = text_copy(visual->file);
    own.points = copy_of(visual->points, visual->point_count * sizeof *visual->points);
    own.indices = copy_of(visual->indices, visual->index_count * sizeof *visual->indices);
    if (quat_dot(own.pose.rotation, own.pose.rotation) == 0.0) {
        own.pose.rotation = quat_identity();
    }
    const bool copied = (own.file || !visual->file) && (own.points || !visual->point_count) &&
                        (own.indices || !visual->index_count);
    if (copied && ARRAY_PUSH(look->visuals, own)) {
        return true;
    }
    visual_free(&own);
    return false;
}

static void add_shape(Mesh *mesh, const Visual *visual)
{
    const uint32_t first = mesh_vertex_count(mesh);
    const Vec3 lengths = visual->lengths;
    const Vec3 *points = visual->points;
    switch (visual->type) {
    case VISUAL_BOX:
        mesh_add_box(mesh, pose_identity(), lengths);
        break;
    case VISUAL_SPHERE:
        mesh_add_ellipsoid(mesh, pose_identity(), vec3(lengths.x, lengths.x, lengths.x),
                           ROUND_SEGMENTS);
        break;
    case VISUAL_CYLINDER:
        mesh_add_cylinder(mesh, vec3(0, 0, -0.5 * lengths.z), vec3(0, 0, 0.5 * lengths.z),
                          0.5 * lengths.x,
                          lengths.x < rod_diameter ? ROD_SEGMENTS : ROUND_SEGMENTS);
        break;
    case VISUAL_HULL:
        mesh_add_hull(mesh, points, visual->point_count);
        break;
    default:
        for (const uint32_t *at = visual->indices; at + 2 < visual->indices + visual->index_count;
             at += 3) {
            mesh_add_facet(mesh, points[at[0]], points[at[1]], points[at[2]]);
        }
    }
    mesh_transform(mesh, first, visual->pose);
}

/* Shapes of one colour share a mesh. */
static Mesh *mesh_for(MeshList *made, Vec3 color)
{
    const strand_material material = {
        .color = {(float)color.x, (float)color.y, (float)color.z, 1.0F},
        .roughness = plain_roughness};
    for (size_t i = 0; i < made->count; i++) {
        if (memcmp(made->items[i].material.color, material.color, sizeof material.color) == 0) {
            return &made->items[i];
        }
    }
    const Mesh mesh = {.name = "shapes", .material = material};
    return ARRAY_PUSH(*made, mesh) ? &made->items[made->count - 1] : NULL;
}

static Status cached_file(MeshCache *cache, const Visual *visual, const MeshList **meshes,
                          Error *error)
{
    for (size_t i = 0; i < cache->count; i++) {
        const CachedFile *known = &cache->items[i];
        if (strcmp(known->path, visual->file) == 0 &&
            memcmp(&known->pose, &visual->pose, sizeof known->pose) == 0) {
            *meshes = &known->meshes;
            return STRAND_OK;
        }
    }
    CachedFile file = {.path = text_copy(visual->file), .pose = visual->pose};
    const Status status = file.path && ARRAY_RESERVE(*cache, cache->count + 1)
                              ? mesh_file_read(file.path, &file.meshes, error)
                              : NO_MEMORY(error);
    if (status != STRAND_OK) {
        free(file.path);
        mesh_list_free(&file.meshes);
        return status;
    }
    for (size_t i = 0; i < file.meshes.count; i++) {
        mesh_transform(&file.meshes.items[i], 0, file.pose);
    }
    cache->items[cache->count] = file;
    *meshes = &cache->items[cache->count++].meshes;
    return STRAND_OK;
}

static Status add_views(Look *look, const MeshList *meshes, Error *error)
{
    for (size_t i = 0; i < meshes->count; i++) {
        const Mesh *mesh = &meshes->items[i];
        if (mesh->failed ||
            (mesh->indices.count > 0 && !ARRAY_PUSH(look->views, mesh_view(mesh)))) {
            return NO_MEMORY(error);
        }
    }
    return STRAND_OK;
}

Status look_make(Look *look, MeshCache *cache, Error *error)
{
    if (look->ready) {
        return STRAND_OK;
    }
    look->views.count = 0;
    mesh_list_free(&look->made);
    for (size_t i = 0; i < look->visuals.count; i++) {
        const Visual *visual = &look->visuals.items[i];
        if (visual->type == VISUAL_FILE) {
            const MeshList *meshes = NULL;
            TRY(cached_file(cache, visual, &meshes, error));
            TRY(add_views(look, meshes, error));
            continue;
        }
        Mesh *mesh = mesh_for(&look->made, visual->color);
        if (!mesh) {
            return NO_MEMORY(error);
        }
        add_shape(mesh, visual);
    }
    TRY(add_views(look, &look->made, error));
    look->ready = true;
    return STRAND_OK;
}

void look_free(Look *look)
{
    for (size_t i = 0; i < look->visuals.count; i++) {
        visual_free(&look->visuals.items[i]);
    }
    free(look->visuals.items);
    free(look->views.items);
    mesh_list_free(&look->made);
}

void mesh_cache_free(MeshCache *cache)
{
    for (size_t i = 0; i < cache->count; i++) {
        free(cache->items[i].path);
        mesh_list_free(&cache->items[i].meshes);
    }
    free(cache->items);
}
