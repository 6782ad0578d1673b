/* Reading mesh files. */
#pragma once

#include "base/error.h"
#include "mesh/mesh.h"

typedef ARRAY(Mesh) MeshList;

/* Appends the file's parts, one for each name and material, in the file's own axes. */
Status mesh_file_read(const char *path, MeshList *meshes, Error *error);

void mesh_list_free(MeshList *meshes);
