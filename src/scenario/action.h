/* What a scene does. */
#pragma once

#include "scenario/programme.h"

/* NULL past the last one. */
const char *action_word(int index);

/* `list` may also be one action, or NULL. */
Status actions_read(Loader *loader, Programme *programme, const Value *list, int scene,
                    bool may_wait, ActionRange *range, Error *error);

/* Any but a wait, which is its scene's business. */
Status action_perform(Programme *programme, const Action *action, Error *error);

/* Moves each running ramp's input on. */
Status ramps_advance(Programme *programme, Error *error);

bool ramps_are_running(const Programme *programme, int scene);
