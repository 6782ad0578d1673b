/* The inside of a save. */
#pragma once

#include "world/world.h"

/* In the order in which a file holds them. */
typedef enum Section {
    SECTION_BLOCKS,
    SECTION_DYNAMICS,
    SECTION_OBSTACLE_RECIPES,
    SECTION_OBSTACLE_STATES,
    SECTION_COUNT
} Section;

struct strand_save {
    uint64_t identity;
    double time;
    Buffer sections[SECTION_COUNT];
    GroundSave *ground;
    char *path; /* of the file that it was read from, or NULL */
};

/* Whether memory ran out while the sections were written. */
bool save_is_short(const strand_save *save);
