/* A parasail's cloth: a dome of coloured gores with slots at the back. */
#pragma once

#include "show/model/shape.h"

enum { CANOPY_GORES = 20, GORE_COLUMNS = 5, CANOPY_ROWS = 12 };

/* Its frame lies in the middle of the skirt, with Z towards the apex and X into the air. Row 0 is
 * the skirt, and a gore's first and last columns are its seams. */
typedef struct Cloth {
    Vec3 points[CANOPY_GORES][CANOPY_ROWS][GORE_COLUMNS];
} Cloth;

enum { CLOTH_POINTS = CANOPY_GORES * CANOPY_ROWS * GORE_COLUMNS };

static inline Vec3 *cloth_point(Cloth *cloth, int number)
{
    return &cloth->points[number / (CANOPY_ROWS * GORE_COLUMNS)]
                         [number / GORE_COLUMNS % CANOPY_ROWS][number % GORE_COLUMNS];
}

typedef struct Breath {
    double swell;   /* the share by which the skirt is wider than at rest */
    double flutter; /* the ripples' height over the radius */
    double time;    /* s, which moves the ripples */
} Breath;

/* Whatever the breath, the cloth encloses the volume that it has at rest. */
void cloth_inflate(Cloth *cloth, double radius, Breath breath);

/* m³ between the cloth and the plane z = 0. */
double cloth_volume(const Cloth *cloth);

void model_canopy(Shape *shape, const Cloth *cloth);
