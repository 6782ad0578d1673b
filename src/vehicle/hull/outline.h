/* A chassis' coarse outer shape: what collides, scrapes the ground and floats. */
#pragma once

#include "mesh/mesh_points.h"
#include "vehicle/format/reader.h"

/* Points on the body's surface, in the chassis frame. Starts as `{0}`. */
typedef struct Cloud {
    PointList points;
    bool failed; /* Memory ran out. */
} Cloud;

void cloud_free(Cloud *cloud);
void cloud_add_box(Cloud *cloud, Pose pose, Vec3 lengths);

/* The vertices of a mesh file, or an even choice of them. */
Status cloud_add_mesh(Cloud *cloud, const char *path, Vec3 offset, Error *error);

enum { BELLY_ROW_COUNT = 5, OUTLINE_POINT_LIMIT = 34 + 2 * BELLY_ROW_COUNT };

/* Convex, and alike on both sides. */
typedef struct Outline {
    Vec3 points[OUTLINE_POINT_LIMIT];
    int count;
    Vec3 min, max;
    Vec3 roof_front; /* the top of the windscreen, on the left */
} Outline;

/* The cloud's outermost points towards a box's faces, edges and corners, kept above `floor` and
 * within `half_width`. The cloud must not be empty. */
Outline outline_of(const Cloud *cloud, double floor, double half_width);

/* Adds points on the floor between two axles, where a crest would pass between the corners. */
void outline_add_belly(Outline *outline, double rear, double front);
