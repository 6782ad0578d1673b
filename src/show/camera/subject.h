/* The things that cameras look at. */
#pragma once

#include "show/camera/director.h"
#include "show/camera/rig.h"

/* False if the world has no such thing. */
bool subject_find(const Cast *cast, SubjectKind kind, size_t number, Subject *subject);

/* The director's subject, or else the first thing in the world, or else the ground at the origin.
 */
Subject subject_directed(const Cast *cast, const Direction *direction);
