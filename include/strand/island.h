/* The island: 1009 × 1009 heights at 1 m from a seeded generator, with a course laid into it. */
#ifndef STRAND_ISLAND_H
#define STRAND_ISLAND_H

#include <strand/types.h>

STRAND_BEGIN

typedef struct strand_island_def {
    uint32_t size;
    int32_t seed; /* Changes coast, hills, rocks and plants; the course stays where it is. */
    double grid;  /* m: the soil's node spacing */
    bool bulldozing;
    double kphi_scale; /* Multiplies every soil's Kphi. */
} strand_island_def;

STRAND_API const strand_schema *strand_island_schema(void);

/* Sets the world's ground, and adds the jetty, rocks and plants. The sea's level is meant to be 0.
 */
STRAND_API strand_status strand_island_build(strand_world *world, const strand_island_def *def,
                                             strand_error *error);

/* Lists the course's named places. Returns the name, or NULL past the last one. */
STRAND_API const char *strand_island_place(int32_t index, strand_vec3 *position);

STRAND_END
#endif
