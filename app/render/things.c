#include "render/things.h"

#include "base/text.h"
#include "render/picture.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_POOL = 4 << 20 };

void things_create(Things *things, Gpu *gpu)
{
    things->instance_buffer = gpu_buffer(gpu);
    things->command_buffer = gpu_buffer(gpu);
    things->vertex_array = gpu_vertex_array(gpu);
    vertex_array_feed(things->vertex_array, things->instance_buffer, 3, 5, true);
}

void things_free(Things *things)
{
    for (size_t i = 0; i < things->textures.count; i++) {
        free(things->textures.items[i].path);
    }
    free(things->textures.items);
    free(things->stored.items);
    free(things->staged.items);
    free(things->instances.items);
    free(things->commands.items);
    free(things->batches.items);
}

/* Returns where the new bytes begin. */
static size_t pool_take(Pool *pool, Gpu *gpu, size_t size)
{
    if (pool->used + size > pool->capacity) {
        pool->capacity = 2 * (pool->used + size) + FIRST_POOL;
        const GLuint larger = gpu_buffer(gpu);
        glNamedBufferData(larger, (GLsizeiptr)pool->capacity, NULL, GL_DYNAMIC_DRAW);
        if (pool->used > 0) {
            glCopyNamedBufferSubData(pool->buffer, larger, 0, 0, (GLsizeiptr)pool->used);
        }
        gpu_release(gpu, GL_BUFFER, pool->buffer);
        pool->buffer = larger;
    }
    pool->used += size;
    return pool->used - size;
}

static Status find_texture(Things *things, Gpu *gpu, const char *path, GLuint *texture,
                           Error *error)
{
    for (size_t i = 0; i < things->textures.count; i++) {
        if (strcmp(things->textures.items[i].path, path) == 0) {
            *texture = things->textures.items[i].texture;
            return STRAND_OK;
        }
    }
    Picture picture = {0};
    const Status status = picture_read(path, &picture, error);
    if (status == STRAND_OK) {
        *texture = gpu_texture(gpu, (TextureDef){.format = GL_SRGB8_ALPHA8,
                                                 .width = picture.width,
                                                 .height = picture.height,
                                                 .mipmaps = true,
                                                 .repeats = true});
        glTextureSubImage2D(*texture, 0, 0, 0, picture.width, picture.height, GL_RGBA,
                            GL_UNSIGNED_BYTE, picture.pixels);
        glGenerateTextureMipmap(*texture);
    }
    picture_free(&picture);
    TRY(status);
    char *copy = text_copy(path);
    if (!copy || !ARRAY_PUSH(things->textures, (NamedTexture){copy, *texture})) {
        free(copy);
        return NO_MEMORY(error);
    }
    return STRAND_OK;
}

static Status place_model(Things *things, Gpu *gpu, const strand_mesh *mesh, Stored *stored,
                          Error *error)
{
    if (mesh->material.texture) {
        TRY(find_texture(things, gpu, mesh->material.texture, &stored->texture, error));
    }
    const size_t index_size = mesh->index_count * sizeof(uint32_t);
    const size_t vertices =
        pool_take(&things->vertices, gpu, mesh->vertex_count * sizeof(ThingVertex));
    const size_t indices = pool_take(&things->indices, gpu, index_size);
    stored->first_vertex = (uint32_t)(vertices / sizeof(ThingVertex));
    stored->first_index = (uint32_t)(indices / sizeof(uint32_t));
    glNamedBufferSubData(things->indices.buffer, (GLintptr)indices, (GLsizeiptr)index_size,
                         mesh->indices);
    vertex_array_feed(things->vertex_array, things->vertices.buffer, 0, 3, false);
    glVertexArrayElementBuffer(things->vertex_array, things->indices.buffer);
    return STRAND_OK;
}

static Status store_model(Things *things, Gpu *gpu, size_t index, const strand_model *model,
                          Error *error)
{
    const strand_mesh *mesh = &model->mesh;
    if (!ARRAY_RESERVE(things->stored, index + 1)) {
        return NO_MEMORY(error);
    }
    Stored *stored = &things->stored.items[index];
    if (stored->version == model->version) {
        return STRAND_OK;
    }
    if (stored->version == 0) {
        TRY(place_model(things, gpu, mesh, stored, error));
    }
    if (!ARRAY_RESERVE(things->staged, mesh->vertex_count)) {
        return NO_MEMORY(error);
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *position = mesh->positions + 3 * i;
        const float *normal = mesh->normals + 3 * i;
        const float *color = model->colors + 4 * i;
        things->staged.items[i] =
            (ThingVertex){{position[0], position[1], position[2], mesh->uvs[2 * i]},
                          {normal[0], normal[1], normal[2], mesh->uvs[2 * i + 1]},
                          {color[0], color[1], color[2], color[3]}};
    }
    glNamedBufferSubData(
        things->vertices.buffer, (GLintptr)(stored->first_vertex * sizeof(ThingVertex)),
        (GLsizeiptr)(mesh->vertex_count * sizeof(ThingVertex)), things->staged.items);
    stored->version = model->version;
    return STRAND_OK;
}

static ThingInstance dress(const strand_instance *instance, const strand_model *model, Vec3 eye)
{
    const strand_material *material = &model->mesh.material;
    const float *tint = instance->tint;
    const float *turn = instance->rotation;
    return (ThingInstance){
        .position = float4_of(vec_sub(vec_of_floats(instance->position), eye), model->pattern),
        .rotation = {turn[0], turn[1], turn[2], turn[3]},
        .scale = float4_of(vec_of_floats(instance->scale), material->roughness),
        .color = {material->color[0] * tint[0], material->color[1] * tint[1],
                  material->color[2] * tint[2], material->color[3] * tint[3]},
        .emission = float4_of(vec_scale(vec_of_floats(material->emission), instance->glow),
                              material->metallic)};
}

Status things_load(Things *things, const Pass *pass, const strand_draw_list *list, Error *error)
{
    if (!ARRAY_RESERVE(things->instances, list->instance_count) ||
        !ARRAY_RESERVE(things->batches, list->batch_count) ||
        !ARRAY_RESERVE(things->commands, list->batch_count)) {
        return NO_MEMORY(error);
    }
    things->batches.count = 0;
    for (uint32_t i = 0; i < list->batch_count; i++) {
        const strand_batch batch = list->batches[i];
        const strand_model *model = strand_show_model(pass->show, batch.model);
        if (model->mesh.index_count == 0) {
            continue;
        }
        TRY(store_model(things, pass->gpu, (size_t)batch.model, model, error));
        things->batches.items[things->batches.count++] = batch;
        for (uint32_t j = batch.first; j < batch.first + batch.count; j++) {
            things->instances.items[j] =
                dress(&list->instances[j], model, pass->camera.pose.position);
        }
    }
    buffer_stream(things->instance_buffer, things->instances.items,
                  list->instance_count * sizeof(ThingInstance));
    return STRAND_OK;
}

/* Beside the model's flags. */
enum { GROUP_GOURAUD = 1 << 16, GROUP_PLAIN = 1 << 17 };

static uint32_t group_of(const strand_model *model, const Pass *pass)
{
    const uint32_t flags = model->flags & (STRAND_MODEL_GLASS | STRAND_MODEL_TWO_SIDED);
    const bool patterned =
        model->pattern == STRAND_PATTERN_WOOD || model->pattern == STRAND_PATTERN_ROCK;
    if (pass->detail->level > 0 || pass->kind == PASS_SHADOW || patterned ||
        (flags & STRAND_MODEL_GLASS)) {
        return flags;
    }
    return flags | (model->pattern == STRAND_PATTERN_FOLIAGE ? GROUP_GOURAUD : GROUP_PLAIN);
}

/* Draws, in one call, the batches of a group that have this texture. */
static void draw_group(Things *things, const Pass *pass, uint32_t flags, GLuint texture)
{
    const bool glass = flags & STRAND_MODEL_GLASS;
    things->commands.count = 0;
    for (size_t i = 0; i < things->batches.count; i++) {
        const strand_batch batch = things->batches.items[i];
        const strand_model *model = strand_show_model(pass->show, batch.model);
        const Stored *stored = &things->stored.items[batch.model];
        if (group_of(model, pass) == flags && (glass || stored->texture == texture)) {
            things->commands.items[things->commands.count++] =
                (DrawCommand){model->mesh.index_count, batch.count, stored->first_index,
                              (GLint)stored->first_vertex, batch.first};
        }
    }
    if (things->commands.count == 0) {
        return;
    }
    gpu_use(pass->gpu,
            (DrawState){.shader = "thing",
                        .features = pass->features | (glass ? FEATURE_GLASS : 0) |
                                    (texture ? FEATURE_TEXTURED : 0) |
                                    (flags & GROUP_GOURAUD ? FEATURE_GOURAUD : 0) |
                                    (flags & GROUP_PLAIN ? FEATURE_PLAIN : 0),
                        .vertex_array = things->vertex_array,
                        .blend = glass ? BLEND_OVER : BLEND_NONE,
                        .depth = glass ? DEPTH_TEST : DEPTH_WRITE,
                        .culls = !(flags & STRAND_MODEL_TWO_SIDED) && pass->kind != PASS_SHADOW});
    glBindTextureUnit(UNIT_OWN, texture);
    gpu_draw_commands(pass->gpu, things->command_buffer, things->commands.items,
                      things->commands.count);
}

void things_draw_solid(Things *things, const Pass *pass)
{
    for (size_t i = 0; i <= things->textures.count; i++) {
        const GLuint texture = i ? things->textures.items[i - 1].texture : 0;
        const uint32_t groups[] = {GROUP_PLAIN, 0, GROUP_GOURAUD};
        for (size_t j = 0; j < COUNT_OF(groups); j++) {
            draw_group(things, pass, groups[j], texture);
            draw_group(things, pass, groups[j] | STRAND_MODEL_TWO_SIDED, texture);
        }
    }
}

void things_draw_glass(Things *things, const Pass *pass)
{
    draw_group(things, pass, STRAND_MODEL_GLASS, 0);
    draw_group(things, pass, STRAND_MODEL_GLASS | STRAND_MODEL_TWO_SIDED, 0);
}
