#include "support/running.h"

#include "base/text.h"

#include <strand/save.h>

strand_world *empty_world(void)
{
    strand_world *world = NULL;
    assert_ok(strand_world_create(NULL, &world, &test_error));
    return world;
}

static strand_channel channel_named(const strand_world *world, const char *name)
{
    strand_channel channel = -1;
    assert_ok(strand_channel_find(world, name, &channel, &test_error));
    return channel;
}

double get(const strand_world *world, const char *channel)
{
    return strand_channel_value(world, channel_named(world, channel));
}

void set(strand_world *world, const char *channel, double value)
{
    assert_ok(strand_set(world, channel, value, &test_error));
}

double get_wheel(const strand_world *world, int wheel, const char *quantity)
{
    char name[STRAND_NAME_SIZE];
    text_format(name, sizeof name, "car.wheel%d.%s", wheel, quantity);
    return get(world, name);
}

strand_body_motion motion_of(const strand_world *world, const char *body)
{
    strand_id id;
    strand_body_motion motion;
    assert_ok(strand_body_find(world, body, &id, &test_error));
    assert_ok(strand_body_get_motion(world, id, &motion, &test_error));
    return motion;
}

static int64_t steps_in(const strand_world *world, double seconds)
{
    return llround(seconds / strand_world_settings(world)->step);
}

void run_for(strand_world *world, double seconds)
{
    assert_ok(strand_world_step(world, steps_in(world, seconds), &test_error));
}

double run_until(strand_world *world, const char *channel, double value, double patience)
{
    const strand_channel watched = channel_named(world, channel);
    const double start = strand_world_time(world);
    for (int64_t left = steps_in(world, patience); strand_channel_value(world, watched) != value;
         left--) {
        if (left == 0) {
            check_failed(__FILE__, __LINE__, "%s is %g, not %g, after %g s", channel,
                         strand_channel_value(world, watched), value, patience);
        }
        assert_ok(strand_world_step(world, 1, &test_error));
    }
    return strand_world_time(world) - start;
}

void run_watching(strand_world *world, double seconds, Range *ranges, size_t count)
{
    strand_channel channels[16];
    assert_that(count <= COUNT_OF(channels));
    for (size_t i = 0; i < count; i++) {
        channels[i] = channel_named(world, ranges[i].channel);
    }
    for (int64_t left = steps_in(world, seconds); left > 0; left--) {
        assert_ok(strand_world_step(world, 1, &test_error));
        for (size_t i = 0; i < count; i++) {
            const double value = strand_channel_value(world, channels[i]);
            assert_that(isfinite(value));
            ranges[i].least = lesser(ranges[i].least, value);
            ranges[i].most = greater(ranges[i].most, value);
        }
    }
}

int count_events(const strand_world *world, const char *type, const char *cause)
{
    /* A misspelt type would always count 0. */
    const strand_event_type *known = NULL;
    for (int32_t i = 0; (known = strand_event_type_list(i)) && strcmp(known->type, type) != 0;
         i++) {
    }
    assert_that(known);
    int count = 0;
    uint64_t cursor = 0;
    for (const strand_event *event; (event = strand_event_next(world, &cursor));) {
        count += strcmp(event->type, type) == 0 && (!cause || strcmp(event->cause, cause) == 0);
    }
    return count;
}

void assert_same_channels(const strand_world *world, const strand_world *twin)
{
    assert_int_equal(strand_channel_count(world), strand_channel_count(twin));
    for (strand_channel i = 0; i < strand_channel_count(world); i++) {
        const double values[] = {strand_channel_value(world, i), strand_channel_value(twin, i)};
        if (memcmp(&values[0], &values[1], sizeof values[0]) != 0 || !isfinite(values[0])) {
            check_failed(__FILE__, __LINE__, "%s is %.17g, and its twin's %.17g",
                         strand_channel_describe(world, i)->name, values[0], values[1]);
        }
    }
}

void assert_twin_goes_on_alike(strand_world *world, strand_world *twin, double seconds)
{
    strand_save *save = NULL;
    assert_ok(strand_world_save(world, &save, &test_error));
    assert_ok(strand_world_restore(twin, save, &test_error));
    strand_save_destroy(save);
    assert_same_channels(world, twin);
    run_for(world, seconds);
    run_for(twin, seconds);
    assert_same_channels(world, twin);
}
