/* Scenes: reading them, foreseeing whether they can happen, and playing them. */
#pragma once

#include "scenario/programme.h"

/* Reads the key `scenes`, and refuses a scene that can never begin or end. */
Status scenes_read(Loader *loader, const Value *root, Programme *programme, Error *error);

/* How far a scene gets. */
typedef struct Prospect {
    bool begins, ends, finishes;
} Prospect;

/* Fills one prospect for each scene: what can happen at all, or with `surely` what happens whatever
 * the physics does. */
void scenes_foresee(const Programme *programme, bool surely, Prospect *prospects);

/* Whether any scene has the action `finish`. */
bool scenes_can_finish(const Programme *programme);

/* Once before each step. */
Status scenes_play(Programme *programme, Error *error);
