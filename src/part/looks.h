/* A body's visuals, and the meshes that they become when a host asks. */
#pragma once

#include "mesh/mesh_file.h"
#include "part/site.h"

typedef struct Look {
    ARRAY(Visual) visuals; /* It owns their files' names, points and indices. */
    MeshList made;
    ARRAY(strand_mesh) views;
    bool ready;
} Look;

/* A file's meshes at a pose, read once for all the bodies that show them so. */
typedef struct CachedFile {
    char *path;
    Pose pose;
    MeshList meshes;
} CachedFile;

typedef ARRAY(CachedFile) MeshCache;

/* False when memory runs out. */
bool look_add(Look *look, const Visual *visual);

/* Fills `views`, if that hasn't been done. */
Status look_make(Look *look, MeshCache *cache, Error *error);

void look_free(Look *look);
void mesh_cache_free(MeshCache *cache);
