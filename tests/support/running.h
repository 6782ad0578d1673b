/* Setting a world up, running it and watching it. */
#pragma once

#include "support/check.h"

#include <strand/body.h>
#include <strand/channel.h>
#include <strand/event.h>
#include <strand/weather.h>
#include <strand/world.h>

/* Declares settings with their defaults: `DEFAULTS(boat, def);`. */
#define DEFAULTS(type, name)  \
    strand_##type##_def name; \
    strand_defaults(strand_##type##_schema(), &(name), sizeof(name))

/* With flat, hard ground. */
strand_world *empty_world(void);

/* Both fail the test for an unknown channel. */
double get(const strand_world *world, const char *channel);
void set(strand_world *world, const char *channel, double value);

/* Of the vehicle "car". */
double get_wheel(const strand_world *world, int wheel, const char *quantity);

strand_body_motion motion_of(const strand_world *world, const char *body);

void run_for(strand_world *world, double seconds);

/* Runs until the channel has that value, and returns how long it took. Fails after `patience`. */
double run_until(strand_world *world, const char *channel, double value, double patience);

typedef struct Range {
    const char *channel;
    double least, most;
} Range;

/* Runs, and widens each range by its channel's value at every step. A range begins as
 * `RANGE("name")`. */
#define RANGE(name) {name, INFINITY, -INFINITY}
void run_watching(strand_world *world, double seconds, Range *ranges, size_t count);

/* How many of the remembered events have that type, and that cause unless it is NULL. */
int count_events(const strand_world *world, const char *type, const char *cause);

/* Fails unless all channels are finite and have the same bits. */
void assert_same_channels(const strand_world *world, const strand_world *twin);

/* Saves `world`, restores that into `twin`, and asserts that all channels have the same bits at
 * once and after both have run for that long. */
void assert_twin_goes_on_alike(strand_world *world, strand_world *twin, double seconds);
