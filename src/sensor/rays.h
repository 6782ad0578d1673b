/* Rays against a site's ground, obstacles and sea. */
#pragma once

#include "part/site.h"

#include <strand/sensor.h>

/* As strand_cast_rays, for rays that have been checked. In a hit on an obstacle, `obstacle.index`
 * is its body's number in the registry, and the rest of the id is zero. */
void rays_cast(const Site *site, const strand_ray *rays, size_t count, unsigned targets,
               strand_hit *hits);
