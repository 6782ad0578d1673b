/* Whole worlds are independent. `make test-threads` runs this under ThreadSanitizer. */
#include "base/random.h"
#include "dynamics/rig.h"
#include "support/places.h"

#include <pthread.h>
#include <strand/channel.h>
#include <strand/save.h>
#include <strand/scenario.h>
#include <strand/world.h>

typedef struct Job {
    const char *file;
    int resets;
    uint64_t hash; /* of all channels, at the end of each run */
    Status status;
    Error error;
} Job;

static Status drive(Job *job, strand_world *world)
{
    for (int i = 0; i <= job->resets; i++) {
        strand_save *save = NULL;
        TRY(strand_world_step(world, 600, &job->error));
        TRY(strand_world_save(world, &save, &job->error));
        const Status status = strand_world_step(world, 400, &job->error);
        strand_save_destroy(save);
        TRY(status);
        for (strand_channel channel = 0; channel < strand_channel_count(world); channel++) {
            const double value = strand_channel_value(world, channel);
            job->hash = hash_bytes(job->hash, &value, sizeof value);
        }
        TRY(strand_world_reset(world, &job->error));
    }
    return STRAND_OK;
}

static void *work(void *argument)
{
    Job *job = argument;
    const strand_scenario_def def = {.size = sizeof def, .file = job->file};
    strand_scenario *scenario = NULL;
    job->hash = 0;
    job->status = strand_scenario_load(&def, &scenario, &job->error);
    if (job->status == STRAND_OK) {
        job->status = drive(job, strand_scenario_world(scenario));
    }
    strand_scenario_destroy(scenario);
    return NULL;
}

TEST(two_worlds_on_two_threads_match_each_alone_in_flat_memory)
{
    const int resets = test_is_long() && !test_is_sanitized() ? 100 : 1;
    Job jobs[] = {
        {.file = source_path("tests/data/reference/speed/sand_5cm.lua"), .resets = resets},
        {.file = source_path("tests/data/reference/speed/sand_15cm.lua"), .resets = resets}};
    uint64_t alone[2];
    for (int i = 0; i < 2; i++) {
        work(&jobs[i]);
        alone[i] = jobs[i].hash;
    }
    assert_that(alone[0] != alone[1]);
    double bytes[2];
    for (int round = 0; round < 2; round++) {
        pthread_t threads[2];
        for (int i = 0; i < 2; i++) {
            assert_that(pthread_create(&threads[i], NULL, work, &jobs[i]) == 0);
        }
        for (int i = 0; i < 2; i++) {
            assert_that(pthread_join(threads[i], NULL) == 0);
            test_error = jobs[i].error;
            assert_ok(jobs[i].status);
            assert_that(jobs[i].hash == alone[i]);
        }
        bytes[round] = bytes_in_use();
    }
    if (!test_is_sanitized()) {
        assert_near(bytes[1], bytes[0], ALLOCATOR_CACHE);
    }
}

RUN_TESTS(CASE(two_worlds_on_two_threads_match_each_alone_in_flat_memory))
