/* What the director's channels ask for. */
#pragma once

#include "show/cast.h"

typedef enum SubjectKind {
    SUBJECT_FIRST, /* the first of the following that the world has */
    SUBJECT_VEHICLE,
    SUBJECT_BOAT,
    SUBJECT_CANOPY,
    SUBJECT_PILOT,
    SUBJECT_DRONE,
    SUBJECT_PERSON,
    SUBJECT_BALL,
    SUBJECT_FISH,
    SUBJECT_KINDS
} SubjectKind;

/* All zeros leaves everything to the views themselves. */
typedef struct Direction {
    double view, subject, subject_number;
    double distance, bearing_deg, height, fov_deg;
    Vec3 place;
    double inset_driver, inset_drone, inset_mirror;
} Direction;

enum { DIRECTOR_CHANNELS = sizeof(Direction) / sizeof(double) };

typedef struct Director {
    strand_channel channels[DIRECTOR_CHANNELS];
} Director;

Director director_find(const Cast *cast);

/* The defaults, in a world without a director. */
Direction director_read(const Director *director, const Cast *cast);
