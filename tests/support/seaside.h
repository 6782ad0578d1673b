/* A world by the sea for the tests of boat, parasail and drone, and ways to watch it run. */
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

/* The sea is at z = 0 and lies south of y = 0, where a plain beach drops 2.5 cm a metre. */
#define BEACH_SLOPE 0.025

/* `wind` may be NULL for still air, and `step` 0 for the default. */
strand_world *seaside_create(double swell, const strand_wind_def *wind, double step);

/* Both fail the test for an unknown channel. */
double get(const strand_world *world, const char *channel);
void set(strand_world *world, const char *channel, double value);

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

/* Saves `world`, restores that into `twin`, and asserts that all channels have the same bits at
 * once and after both have run for that long. */
void assert_twin_goes_on_alike(strand_world *world, strand_world *twin, double seconds);
