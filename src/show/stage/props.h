/* The world's props, sorted into clusters so that thousands can be culled at little cost. */
#pragma once

#include "show/cast.h"
#include "show/stage/models.h"

#include <strand/obstacle.h>

enum { PROP_KINDS = STRAND_PROP_POST + 1, MOST_PROP_VARIANTS = 4 };

typedef struct Prop {
    strand_prop_kind kind;
    int32_t variant;
    int32_t number; /* in the world's list */
    int64_t cell;
    Pose pose;
    Vec3 dimensions;
} Prop;

/* Neighbouring props, all of them solid or all of them plants. */
typedef struct Cluster {
    size_t first, count;
    Vec3 center;
    double radius;
    double largest; /* m: the diagonal of its largest prop */
    bool solid;
} Cluster;

typedef struct Props {
    ARRAY(Prop) all;
    ARRAY(Cluster) clusters;
    ARRAY(Placement) placements; /* one for each prop, or none until they are placed */
    int32_t models[PROP_KINDS][MOST_PROP_VARIANTS]; /* 1 + the number, or 0 until it is needed */
} Props;

void props_free(Props *props);

/* Reads the world's list again if it has changed. Both return false when memory runs out. */
bool props_update(Props *props, const Cast *cast);
bool props_place(Props *props, Models *models);

/* m: the top of the rocks and planks at a point, or minus infinity. Those that lie well above the
 * point don't count. */
double props_top(const Props *props, Vec3 point);
