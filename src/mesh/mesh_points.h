/* Where a mesh file's vertices lie, for those who need no triangles. */
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/vec.h"

typedef ARRAY(Vec3) PointList;

/* Appends the vertices, or an even choice of those of a large OBJ file. */
Status mesh_file_sample(const char *path, PointList *points, Error *error);
