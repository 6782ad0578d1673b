#include "mesh/mesh_file.h"

#include "base/system.h"
#include "base/text.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdlib.h>

static const uint64_t largest_file = 512000000; /* bytes */

static float number_of(const struct aiMaterial *source, const char *key, unsigned type,
                       unsigned index, float otherwise)
{
    ai_real value = otherwise;
    unsigned room = 1;
    const bool found =
        aiGetMaterialFloatArray(source, key, type, index, &value, &room) == aiReturn_SUCCESS;
    return found && isfinite(value) ? value : otherwise;
}

static char *texture_of(const struct aiMaterial *source, const char *mesh_path)
{
    struct aiString name;
    if (aiGetMaterialTexture(source, aiTextureType_DIFFUSE, 0, &name, NULL, NULL, NULL, NULL, NULL,
                             NULL) != aiReturn_SUCCESS) {
        return NULL;
    }
    char path[PATH_SIZE];
    path_folder(mesh_path, path);
    return path_join(path, name.data, path) && path_is_file(path) ? text_copy(path) : NULL;
}

static strand_material material_of(const struct aiMaterial *source, const char *mesh_path)
{
    struct aiColor4D color = {0.6F, 0.6F, 0.6F, 1.0F};
    (void)aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color);
    /* The GGX roughness whose highlight is as wide as a Blinn-Phong exponent's. */
    const double shininess = greater(number_of(source, AI_MATKEY_SHININESS, 0.0F), 0.0);
    const float roughness = (float)pow(2.0 / (shininess + 2.0), 0.25);
    return (strand_material){
        .color = {color.r, color.g, color.b, number_of(source, AI_MATKEY_OPACITY, 1.0F)},
        .roughness = number_of(source, AI_MATKEY_ROUGHNESS_FACTOR, roughness),
        .metallic = number_of(source, AI_MATKEY_METALLIC_FACTOR, 0.0F),
        .texture = texture_of(source, mesh_path)};
}

static Vec3 vector_of(struct aiVector3D v)
{
    return vec3(v.x, v.y, v.z);
}

static Status convert(const struct aiMesh *source, Mesh *mesh, Error *error)
{
    const struct aiVector3D *uvs = source->mTextureCoords[0];
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        const Vec3 position = vector_of(source->mVertices[i]);
        if (!vec_is_finite(position)) {
            return BAD_INPUT(error, "part \"%s\" has a vertex that is not a number", mesh->name);
        }
        const Vec3 normal = source->mNormals ? vector_of(source->mNormals[i]) : vec3(0, 0, 1);
        mesh_add_vertex(mesh, position, vec_is_finite(normal) ? normal : vec3(0, 0, 1),
                        uvs ? uvs[i].x : 0.0, uvs ? uvs[i].y : 0.0);
    }
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        const struct aiFace face = source->mFaces[i];
        if (face.mNumIndices == 3) {
            mesh_add_triangle(mesh, face.mIndices[0], face.mIndices[1], face.mIndices[2]);
        }
    }
    return mesh->failed ? NO_MEMORY(error) : STRAND_OK;
}

static Status add_parts(const struct aiScene *scene, const char *path, MeshList *meshes,
                        Error *error)
{
    const size_t before = meshes->count;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *source = scene->mMeshes[i];
        if (!(source->mPrimitiveTypes & aiPrimitiveType_TRIANGLE)) {
            continue;
        }
        if (!ARRAY_PUSH(*meshes, (Mesh){0})) {
            return NO_MEMORY(error);
        }
        Mesh *mesh = &meshes->items[meshes->count - 1];
        const struct aiMaterial *material = scene->mMaterials[source->mMaterialIndex];
        struct aiString material_name = {0};
        (void)aiGetMaterialString(material, AI_MATKEY_NAME, &material_name);
        text_format(mesh->name, sizeof mesh->name, "%s:%s", material_name.data, source->mName.data);
        mesh->material = material_of(material, path);
        TRY(convert(source, mesh, error));
    }
    return meshes->count > before ? STRAND_OK : BAD_INPUT(error, "holds no triangles");
}

Status mesh_file_read(const char *path, MeshList *meshes, Error *error)
{
    const Entry entry = system_entry(path);
    if (entry.type != ENTRY_FILE) {
        return BAD_INPUT(error, "%s: there is no such mesh file", path);
    }
    if (entry.size > largest_file) {
        return BAD_INPUT(error, "%s: has %.0f MB, but a mesh may have at most %.0f MB", path,
                         (double)entry.size * 1e-6, (double)largest_file * 1e-6);
    }
    /* OBJ has no hierarchy to flatten, and flattening would merge its named parts. */
    const unsigned flatten = text_ends_with(path, ".obj") ? 0U : aiProcess_PreTransformVertices;
    const struct aiScene *scene = aiImportFile(path, aiProcess_Triangulate | aiProcess_GenNormals |
                                                         aiProcess_JoinIdenticalVertices | flatten);
    if (!scene) {
        return BAD_INPUT(error, "%s: is not a readable mesh: %s", path, aiGetErrorString());
    }
    const size_t before = meshes->count;
    const Status status = add_parts(scene, path, meshes, error);
    aiReleaseImport(scene);
    if (status != STRAND_OK) {
        error_locate(error, "%s", path);
        while (meshes->count > before) {
            mesh_free(&meshes->items[--meshes->count]);
        }
    }
    return status;
}

void mesh_list_free(MeshList *meshes)
{
    for (size_t i = 0; i < meshes->count; i++) {
        mesh_free(&meshes->items[i]);
    }
    free(meshes->items);
    *meshes = (MeshList){0};
}
