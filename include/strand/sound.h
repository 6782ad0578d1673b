/* The sound of a world, synthesized from its channels and events. There are no samples.
 *
 *     the world's thread, once in each frame:   strand_sound_update(sound, &camera, &error);
 *     an audio thread:                          strand_sound_mix(sound, samples, frames);
 *
 * An engine with its own spatial audio takes each source dry instead, with strand_sound_voice.
 *
 * The mix and each dry source are separate streams with a state of their own. Any thread may read
 * a stream, one thread at a time. Reading takes no lock, allocates nothing and never touches the
 * world. All other functions belong to the world's thread. A sound only reads its world, so it
 * changes no bit of the physics, and the same calls give the same samples.
 */
#ifndef STRAND_SOUND_H
#define STRAND_SOUND_H

#include <strand/show.h>

STRAND_BEGIN

typedef struct strand_sound strand_sound;

typedef enum strand_voice {
    STRAND_VOICE_ENGINE = 0, /* of a vehicle: exhaust, intake and gears, or its electric motor */
    STRAND_VOICE_GROUND,     /* of a vehicle: tyres, knocks, landings and splashes */
    STRAND_VOICE_DRONE,
    STRAND_VOICE_OUTBOARD, /* of a boat, with the water along its hull */
    STRAND_VOICE_SURF,     /* two sources: breakers on the nearest shore, and the open water */
    STRAND_VOICE_WIND      /* at the listener */
} strand_voice;

/* The voices' names in their order, ending with NULL. */
STRAND_API const char *const *strand_voice_labels(void);

typedef struct strand_sound_def {
    uint32_t size;
    int32_t sample_rate; /* Hz */
} strand_sound_def;

STRAND_API const strand_schema *strand_sound_schema(void);

/* Create it once the world has its sea, vehicles and craft. `def` may be NULL. It is silent until
 * its first update. Stop all reading before you destroy it; the world may be gone by then. */
STRAND_API strand_status strand_sound_create(const strand_world *world, const strand_sound_def *def,
                                             strand_sound **sound, strand_error *error);
STRAND_API void strand_sound_destroy(strand_sound *sound);

/* Reads the world and hands it to all streams, which glide to it. Call it 30 times or more in a
 * simulated second. `listener` is a show's camera or one of the host's own, of which `pose` and
 * `view` count; NULL listens from near the first source. Resets, restores and cuts need no notice.
 */
STRAND_API strand_status strand_sound_update(strand_sound *sound, const strand_camera *listener,
                                             strand_error *error);

/* From 0 to 1, for all streams, which fade to it: 0 serves for a pause and for a mute key. */
STRAND_API strand_status strand_sound_set_volume(strand_sound *sound, double volume,
                                                 strand_error *error);

/* From 0 to 1: the share of one voice in the mix. All begin at 1. */
STRAND_API strand_status strand_sound_set_gain(strand_sound *sound, int32_t voice, double gain,
                                               strand_error *error);

/* One voice of one thing. */
typedef struct strand_sound_source {
    const char *name;     /* of its vehicle, boat or drone; "shore", "sea" or "wind" */
    int32_t voice;        /* strand_voice */
    bool placed;          /* False for the wind, which is all round the listener. */
    strand_vec3 position; /* at the last update */
    strand_vec3 velocity;
    double reach; /* m: the mix plays it at its dry level up to here, and quieter beyond */
} strand_sound_source;

/* NULL past the last one. The list never changes, and the pointer holds as long as the sound. */
STRAND_API const strand_sound_source *strand_sound_describe(const strand_sound *sound,
                                                            int32_t source);

/* The first source with that voice, of the thing `name` or of any if that is NULL; else -1. */
STRAND_API int32_t strand_sound_find(const strand_sound *sound, int32_t voice, const char *name);

/* Writes the next `frames` pairs of samples, left then right, between -1 and 1: all sources by
 * distance, direction and Doppler shift, muffled under water. A NULL sound writes silence. */
STRAND_API void strand_sound_mix(strand_sound *sound, float *samples, int32_t frames);

/* Writes the next `frames` samples of one source, mono and dry, between -1 and 1. An unknown source
 * writes silence. */
STRAND_API void strand_sound_voice(strand_sound *sound, int32_t source, float *samples,
                                   int32_t frames);

STRAND_END
#endif
