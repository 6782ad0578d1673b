/* A show's lights, spray, droplets, tracks and wakes. Include <strand/show.h>.
 *
 * Each function that hands out an array returns its length. All is in world coordinates, and all
 * colours are linear.
 */
#ifndef STRAND_SHOW_EFFECTS_H
#define STRAND_SHOW_EFFECTS_H

#include <strand/types.h>

STRAND_BEGIN

struct strand_show;

/* A lamp that shines into a sector. With d the unit vector from the lamp to a point, the azimuth is
 * atan2(d · (up × forward), d · forward) and the elevation is asin(d · up). Each of the two lets
 * through 1 − smoothstep(half × (1 − softness), half, |angle|); a softness of 0 is a hard edge. */
typedef struct strand_light {
    float position[3];
    float range; /* m: beyond it the lamp lights nothing */
    float forward[3];
    float half_azimuth; /* rad, up to π */
    float up[3];
    float half_elevation; /* rad */
    float color[3];       /* What it casts at 1 m, where the noon sun casts 1. Falls with 1 / r². */
    float softness;
    float halo; /* m: the radius of the glare to draw for an eye within the sector */
} strand_light;

/* The lamps that are lit, the brightest first. */
STRAND_API int32_t strand_show_lights(const struct strand_show *show, const strand_light **lights);

/* From 0 to 1: how much the lamp's sector lets through towards the point. */
STRAND_API double strand_light_share(const strand_light *light, strand_vec3 point);

typedef enum strand_particle_kind {
    STRAND_PARTICLE_DROP = 0, /* Water: bright, with a sharp outline, drawn out along its speed. */
    STRAND_PARTICLE_CLOD,     /* Sand: opaque and ragged. */
    STRAND_PARTICLE_DUST,     /* A soft cloud, as is mist. */
    STRAND_PARTICLE_MIST,
    STRAND_PARTICLE_BUBBLE /* A ring, under water. */
} strand_particle_kind;

/* 48 bytes, fit for a vertex buffer. Draw it facing the camera, lit by sun, sky and lamps. */
typedef struct strand_particle {
    float position[3];
    float diameter; /* m */
    float velocity[3];
    uint32_t kind;  /* strand_particle_kind */
    float color[4]; /* with its opacity */
} strand_particle;

STRAND_API int32_t strand_show_particles(const struct strand_show *show,
                                         const strand_particle **particles);

/* A droplet at rest on the windscreen, for the driver's view. It is a lens: at the offset p from
 * its centre in the picture it shows what lies at −p × `reduction`, and its rim is bright. It lies
 * just inside the glass, so a depth test hides it behind the wheel and the pillars. */
typedef struct strand_droplet {
    float position[3];
    float radius; /* m */
    float opacity;
    float reduction;
    float squash; /* its height over its width */
    float seed;   /* from 0 to 1, to vary its outline */
} strand_droplet;

STRAND_API int32_t strand_show_droplets(const struct strand_show *show,
                                        const strand_droplet **droplets);

/* A stretch of a path. One that goes on from another begins where that ends. */
typedef struct strand_mark {
    float from[3];
    float width; /* m */
    float to[3];
    float along; /* m of this path before `from`, for the pattern's phase */
    /* Of a track, 1 where the tread has printed cleanly and less where it has slipped and smeared.
     * Of a wake, the share of the water that is foam. */
    float strength;
    float age; /* s; 0 for a track */
} strand_mark;

/* Where the wheels have touched soil, every 28 cm, the oldest first. New marks are only appended.
 * `generation`, which may be NULL, changes whenever old ones are dropped. */
STRAND_API int32_t strand_show_tracks(const struct strand_show *show, const strand_mark **marks,
                                      uint32_t *generation);

/* Foam behind boats and wading vehicles, at the still level: lay it on the waves. It spreads and
 * fades, so all marks change with each update. */
STRAND_API int32_t strand_show_wakes(const struct strand_show *show, const strand_mark **marks);

STRAND_END
#endif
