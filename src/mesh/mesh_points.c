#include "mesh/mesh_points.h"

#include "base/file.h"
#include "base/text.h"
#include "mesh/mesh_file.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>

enum {
    WAVEFRONT_SIZE_LIMIT = 256 << 20, /* bytes */
    BYTES_PER_STRIDE = 4 << 20        /* Of a file n times this size, every nth vertex is read. */
};

/* Moves lines that begin with "v" to the text's front, over any byte-order mark, and returns their
 * length. */
static size_t keep_vertex_lines(Bytes text, size_t *lines)
{
    const size_t stride = 1 + text.size / BYTES_PER_STRIDE;
    const char *end = text.data + text.size;
    const char *start = text.data + (strncmp(text.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    size_t seen = 0;
    size_t kept = 0;
    for (const char *at = start; at < end && (at = memchr(at, 'v', (size_t)(end - at))); at++) {
        const bool starts_line = at == start || at[-1] == '\n' || at[-1] == '\r';
        if (starts_line && (at[1] == ' ' || at[1] == '\t') && seen++ % stride == 0) {
            const size_t length = strcspn(at, "\r\n");
            memmove(text.data + kept, at, length);
            kept += length;
            text.data[kept++] = '\n';
            at += length;
            ++*lines;
        }
    }
    return kept;
}

static Status add_vertices(const struct aiScene *scene, PointList *points, Error *error)
{
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        for (unsigned k = 0; k < mesh->mNumVertices; k++) {
            const struct aiVector3D vertex = mesh->mVertices[k];
            if (!ARRAY_PUSH(*points, vec3(vertex.x, vertex.y, vertex.z))) {
                return NO_MEMORY(error);
            }
        }
    }
    return STRAND_OK;
}

/* Faces, normals and texture coordinates are nine tenths of Assimp's work, so it is not shown them.
 */
static Status sample_wavefront(const char *path, PointList *points, Error *error)
{
    Bytes text;
    TRY(file_read(path, WAVEFRONT_SIZE_LIMIT, &text, error));
    size_t lines = 0;
    const size_t size = keep_vertex_lines(text, &lines);
    const struct aiScene *scene =
        size > 0 ? aiImportFileFromMemory(text.data, (unsigned)size, 0, "obj") : NULL;
    free(text.data);
    if (!scene) {
        return size > 0
                   ? BAD_INPUT(error, "%s: is not a readable mesh: %s", path, aiGetErrorString())
                   : STRAND_OK;
    }
    const size_t first = points->count;
    const Status status = add_vertices(scene, points, error);
    aiReleaseImport(scene);
    if (status == STRAND_OK && points->count - first < lines) {
        return BAD_INPUT(
            error, "%s: has vertices that cannot be read; write each as in \"v -1 0.5 2\"", path);
    }
    return status;
}

Status mesh_file_sample(const char *path, PointList *points, Error *error)
{
    if (text_ends_with(path, ".obj")) {
        return sample_wavefront(path, points, error);
    }
    MeshList meshes = {0};
    Status status = mesh_file_read(path, &meshes, error);
    for (size_t i = 0; i < meshes.count; i++) {
        for (uint32_t vertex = 0; vertex < mesh_vertex_count(&meshes.items[i]); vertex++) {
            if (!ARRAY_PUSH(*points, mesh_position(&meshes.items[i], vertex))) {
                status = NO_MEMORY(error);
            }
        }
    }
    mesh_list_free(&meshes);
    return status;
}
