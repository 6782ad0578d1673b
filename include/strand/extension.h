/* Extensions: a host's own controllers and force models, which run inside every step. */
#ifndef STRAND_EXTENSION_H
#define STRAND_EXTENSION_H

#include <strand/types.h>

STRAND_BEGIN

/* Anything but STRAND_OK stops the world with the message left in `error`, which is never NULL.
 * A callback may read, set inputs, apply forces and emit events. It may not step, save, restore,
 * reset or destroy the world. */
typedef strand_status strand_step_callback(strand_world *world, void *user, strand_error *error);

/* A channel whose value is a double in the extension's state. */
typedef struct strand_extension_channel {
    const char *name; /* It appears as "<extension>.<name>". */
    const char *unit;
    const char *meaning;
    size_t offset;
    bool input;
    double min, max;
    const char *const *labels;
} strand_extension_channel;

/* All but `name` must stay valid until `release` is called. Any callback may be NULL. */
typedef struct strand_extension_def {
    uint32_t size;
    const char *name;
    void *user;
    strand_step_callback *before_step;  /* Before the built-in controllers: set inputs here. */
    strand_step_callback *apply_forces; /* Just before Chrono steps. */
    strand_step_callback *after_step;   /* The clock, channels and events show the new state. */
    void (*release)(void *user);        /* When the world is destroyed; not when adding fails. */

    /* Bytes without pointers that are saved, restored and reset with the world. Whatever else the
     * callbacks remember is the host's to save. */
    void *state;
    size_t state_size;

    const strand_extension_channel *channels;
    size_t channel_count;

    /* First of all, so that what it sets acts exactly as if a host had set it between steps. */
    strand_step_callback *before_autopilots;
} strand_extension_def;

STRAND_API const strand_schema *strand_extension_schema(void);

/* Extensions run in the order in which they were added. */
STRAND_API strand_status strand_extension_add(strand_world *world, const strand_extension_def *def,
                                              strand_error *error);

STRAND_END
#endif
