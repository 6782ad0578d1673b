/* Culls placements, picks their levels of detail, and sorts them into batches. */
#pragma once

#include "show/stage/props.h"

typedef struct Plane {
    Vec3 normal; /* of unit length, pointing inward */
    double offset;
} Plane;

/* What a picture takes in. */
typedef struct Sight {
    Plane planes[8];
    int plane_count;
    bool perspective;
    Vec3 eye;
    double resolution; /* pixels for each radian, or without perspective for each metre */
    strand_quality quality;
    uint32_t hides;   /* instance flags */
    uint32_t demands; /* model flags */
} Sight;

Sight sight_of_all(void);
Sight sight_of_camera(const strand_camera *camera, int width, int height, strand_quality quality);
Sight sight_of_shadows(Vec3 center, double radius, Vec3 towards_light, int texels,
                       strand_quality quality);

typedef struct Pick {
    strand_instance instance;
    int32_t model;
} Pick;

typedef struct Gathering {
    ARRAY(Pick) picks;
    ARRAY(uint32_t) slots; /* for each model */
    ARRAY(strand_instance) instances;
    ARRAY(strand_batch) batches;
} Gathering;

void gathering_free(Gathering *gathering);

/* False when memory runs out. */
bool gather(Gathering *gathering, const Sight *sight, const Models *models, const Props *props,
            const Placement *placements, size_t count, strand_draw_list *list);
