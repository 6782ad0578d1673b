/* `--scene`: getting to a scene's beginning without being seen. */
#pragma once

#include "cli/session.h"

/* Leaves the world just before the step in which the scene begins. The way there is run once, and
 * then taken from a saved world in the cache for as long as scenario and build stay the same. */
Status rehearse_until(Session *session, const char *scene, Error *error);
