/* A run repeats bit for bit: after a restore, in another process and beside another thread. */
#include "dynamics/rig.h"
#include "support/places.h"

#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STATE_ROOM = 1 << 14, MIDDLE = 930, END = 1500 };

/* A car that drives through tumbling crates, past a post that is moved. */
typedef struct Scene {
    Dynamics *dynamics;
    Car car;
    BodyIndex post, crate;
    int end;
    Status status;
} Scene;

typedef struct Snapshot {
    char bytes[STATE_ROOM];
} Snapshot;

static Scene new_scene(int end)
{
    Scene scene = {.dynamics = new_system(GRAVITY), .end = end};
    add_road(scene.dynamics);
    scene.car = add_car(scene.dynamics, vec3(0, 0, 1));
    dynamics_add_shape(scene.dynamics, scene.car.chassis,
                       &(ShapeDef){SHAPE_BOX, at(0, 0, 0), vec3(4.4, 1.4, 1), .friction = 0.5,
                                   .group = 1 + scene.car.chassis});
    scene.post = add_fixed(scene.dynamics, at(0, 0, 0));
    dynamics_add_shape(scene.dynamics, scene.post,
                       &(ShapeDef){SHAPE_CYLINDER, at(0, 0, 0), vec3(0.4, 0, 3), .friction = 0.5});
    for (int i = 0; i < 2; i++) {
        scene.crate = add_block(scene.dynamics, vec3(6 + 2 * i, -0.3, 1), 20, vec3(1, 1, 1));
        dynamics_add_shape(scene.dynamics, scene.crate,
                           &(ShapeDef){SHAPE_BOX, at(0, 0, 0), vec3(1, 1, 1), .friction = 0.5});
    }
    return scene;
}

static Status play(const Scene *scene, int from, int to)
{
    for (int step = from; step < to; step++) {
        if (step % 100 == 0) {
            dynamics_place_body(scene->dynamics, scene->post, at(9 + 0.002 * step, -2, 0),
                                vec3(1, 0, 0), vec3(0, 0, 0.3));
        }
        TRY(drive_car(scene->dynamics, &scene->car, step));
    }
    return STRAND_OK;
}

static Snapshot snapshot(const Scene *scene)
{
    Snapshot taken = {0};
    assert_that(dynamics_state_size(scene->dynamics) <= sizeof taken);
    dynamics_get_state(scene->dynamics, &taken);
    return taken;
}

static Status restore(const Scene *scene, const Snapshot *saved)
{
    return dynamics_set_state(scene->dynamics, saved, dynamics_state_size(scene->dynamics),
                              &test_error);
}

static bool stands_at(const Scene *scene, const Snapshot *expected)
{
    const Snapshot found = snapshot(scene);
    return memcmp(&found, expected, sizeof found) == 0;
}

TEST(a_restored_run_goes_on_bit_for_bit)
{
    const Scene scene = new_scene(END);
    const Snapshot start = snapshot(&scene);
    assert_ok(play(&scene, 0, MIDDLE));
    const Snapshot middle = snapshot(&scene);
    const BodyState chassis = *dynamics_body(scene.dynamics, scene.car.chassis);
    assert_ok(play(&scene, MIDDLE, END));
    const Snapshot end = snapshot(&scene);
    assert_that(dynamics_body(scene.dynamics, scene.crate)->center.x > 9);

    assert_ok(restore(&scene, &middle));
    assert_memory_equal(dynamics_body(scene.dynamics, scene.car.chassis), &chassis, sizeof chassis);
    assert_ok(play(&scene, MIDDLE, END));
    assert_that(stands_at(&scene, &end));

    /* What is added and taken away in between leaves no trace. */
    assert_ok(restore(&scene, &start));
    assert_ok(play(&scene, 0, 300));
    const size_t mark = dynamics_mark(scene.dynamics);
    add_car(scene.dynamics, vec3(0, 50, 1));
    assert_ok(play(&scene, 300, 350));
    dynamics_roll_back(scene.dynamics, mark);
    assert_ok(play(&scene, 350, MIDDLE));
    assert_that(stands_at(&scene, &middle));
    dynamics_destroy(scene.dynamics);
}

/* Run by the test below, in a new process and on the scalar path. */
TEST(continuing_from_a_file)
{
    const char *path = getenv("SNAPSHOTS");
    assert_that(path);
    FILE *file = fopen(path, "rb");
    assert_that(file);
    Snapshot saved[2];
    const size_t count = fread(saved, sizeof *saved, 2, file);
    (void)fclose(file);
    assert_that(count == 2);
    const Scene scene = new_scene(END);
    assert_ok(restore(&scene, &saved[0]));
    assert_ok(play(&scene, MIDDLE, END));
    assert_that(stands_at(&scene, &saved[1]));
    dynamics_destroy(scene.dynamics);
}

TEST(it_goes_on_alike_in_a_new_process_without_vectors)
{
    const Scene scene = new_scene(END);
    Snapshot saved[2];
    assert_ok(play(&scene, 0, MIDDLE));
    saved[0] = snapshot(&scene);
    assert_ok(play(&scene, MIDDLE, END));
    saved[1] = snapshot(&scene);
    dynamics_destroy(scene.dynamics);

    const char *path = scratch_bytes("snapshots", saved, sizeof saved);
    const pid_t child = fork();
    if (child == 0) {
        if (setenv("SNAPSHOTS", path, 1) == 0 && setenv("STRAND_SIMD", "scalar", 1) == 0) {
            execl("/proc/self/exe", "test_dynamics_repeating", NULL);
        }
        _exit(127);
    }
    int status = -1;
    assert_that(waitpid(child, &status, 0) == child && status == 0);
}

TEST(a_state_that_does_not_fit_is_refused_and_changes_nothing)
{
    const Scene scene = new_scene(END);
    Snapshot saved = snapshot(&scene);
    assert_ok(play(&scene, 0, 10));
    const Snapshot present = snapshot(&scene);
    const size_t size = dynamics_state_size(scene.dynamics);
    assert_bad_input(dynamics_set_state(scene.dynamics, &saved, size - 8, &test_error), "bytes");
    memset(&saved.bytes[size - 8], 0xFF, 8);
    assert_bad_input(restore(&scene, &saved), "not finite");
    assert_that(stands_at(&scene, &present));
    dynamics_destroy(scene.dynamics);
}

/* It builds its system too, so that construction meets the other thread's steps. */
static void *build_and_play(void *argument)
{
    Scene *scene = argument;
    *scene = new_scene(scene->end);
    scene->status = play(scene, 0, scene->end);
    return NULL;
}

TEST(two_systems_on_two_threads_match_each_alone_and_leave_no_memory)
{
    const int ends[] = {END, END + 200};
    Snapshot alone[2];
    for (int i = 0; i < 2; i++) {
        Scene scene = {.end = ends[i]};
        build_and_play(&scene);
        alone[i] = snapshot(&scene);
        dynamics_destroy(scene.dynamics);
    }
    double first_bytes = 0.0;
    const int rounds = test_is_long() && !test_is_sanitized() ? 100 : 3;
    for (int round = 0; round < rounds; round++) {
        Scene scenes[] = {{.end = ends[0]}, {.end = ends[1]}};
        pthread_t threads[2];
        for (int i = 0; i < 2; i++) {
            assert_that(pthread_create(&threads[i], NULL, build_and_play, &scenes[i]) == 0);
        }
        for (int i = 0; i < 2; i++) {
            assert_that(pthread_join(threads[i], NULL) == 0);
            assert_ok(scenes[i].status);
            assert_that(stands_at(&scenes[i], &alone[i]));
            dynamics_destroy(scenes[i].dynamics);
        }
        first_bytes = round == 0 ? bytes_in_use() : first_bytes;
    }
    if (!test_is_sanitized()) {
        assert_near(bytes_in_use(), first_bytes, ALLOCATOR_CACHE);
    }
}

int main(void)
{
    const struct CMUnitTest child[] = {CASE(continuing_from_a_file)};
    const struct CMUnitTest tests[] = {
        CASE(a_restored_run_goes_on_bit_for_bit),
        CASE(it_goes_on_alike_in_a_new_process_without_vectors),
        CASE(a_state_that_does_not_fit_is_refused_and_changes_nothing),
        CASE(two_systems_on_two_threads_match_each_alone_and_leave_no_memory)};
    return getenv("SNAPSHOTS") ? cmocka_run_group_tests(child, NULL, NULL)
                               : cmocka_run_group_tests(tests, NULL, NULL);
}
