/* Channels: every measured value and every input, by name and with its unit. */
#ifndef STRAND_CHANNEL_H
#define STRAND_CHANNEL_H

#include <strand/types.h>

STRAND_BEGIN

/* A channel's number, from 0. It holds for the life of its world, across resets. */
typedef int32_t strand_channel;

typedef struct strand_channel_info {
    const char *name; /* such as "car.wheel0.slip" */
    const char *unit; /* "" for a pure number */
    const char *meaning;
    bool input;                /* Whether it can be set. */
    double min, max;           /* Of an input, inclusive. */
    const char *const *labels; /* Names of the values 0, 1, ..., ending with NULL; or NULL. */
} strand_channel_info;

STRAND_API int32_t strand_channel_count(const strand_world *world);

/* NULL if there is no such channel. Holds until something is added to the world. */
STRAND_API const strand_channel_info *strand_channel_describe(const strand_world *world,
                                                              strand_channel channel);

/* An unknown name is refused with the nearest known one. */
STRAND_API strand_status strand_channel_find(const strand_world *world, const char *name,
                                             strand_channel *channel, strand_error *error);

/* The value after the last step, or NaN if there is no such channel. */
STRAND_API double strand_channel_value(const strand_world *world, strand_channel channel);

STRAND_API strand_status strand_channel_read(const strand_world *world,
                                             const strand_channel *channels, int32_t count,
                                             double *values, strand_error *error);

/* Sets an input, which holds until it is set again. A value out of range is refused. */
STRAND_API strand_status strand_channel_set(strand_world *world, strand_channel channel,
                                            double value, strand_error *error);

/* Sets all of several inputs, or none. */
STRAND_API strand_status strand_channel_write(strand_world *world, const strand_channel *channels,
                                              int32_t count, const double *values,
                                              strand_error *error);

/* The value that one of a channel's labels stands for, such as "D" of `car.selector`. */
STRAND_API strand_status strand_channel_label_value(const strand_world *world,
                                                    strand_channel channel, const char *label,
                                                    double *value, strand_error *error);

/* The same by name, for code that doesn't run in every step. An unknown name reads as NaN. */
STRAND_API double strand_get(const strand_world *world, const char *name);
STRAND_API strand_status strand_set(strand_world *world, const char *name, double value,
                                    strand_error *error);

STRAND_END
#endif
