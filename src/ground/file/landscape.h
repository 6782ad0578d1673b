/* The ground as a picture for Unreal's landscape import. */
#pragma once

#include "base/error.h"

#include <strand/ground.h>

/* At a Z scale of 100, Unreal's height in metres is (value - UNREAL_ZERO) · UNREAL_STEP. */
#define UNREAL_STEP (1.0 / 128.0)
#define UNREAL_ZERO 32768.0

Status landscape_write(const strand_ground_map *map, const char *path, strand_landscape *landscape,
                       Error *error);
