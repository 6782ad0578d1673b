/* Asks a show what to draw, as an engine's renderer would, and counts it. */
#include <stdio.h>
#include <strand/scenario.h>
#include <strand/show.h>
#include <strand/world.h>

enum { WIDTH = 1920, HEIGHT = 1080, FRAMES = 30 };

static strand_status draw_frame(strand_world *world, strand_show *show, double elapsed,
                                unsigned long *triangles, strand_error *error)
{
    strand_camera camera;
    strand_draw_list list;
    if (strand_world_advance(world, elapsed, error) || strand_show_update(show, error)) {
        return error->status;
    }
    strand_show_camera(show, STRAND_VIEW_DIRECTED, &camera);
    if (strand_show_gather(show, &camera, WIDTH, HEIGHT, &list, error)) {
        return error->status;
    }
    for (uint32_t b = 0; b < list.batch_count; b++) {
        const strand_batch *batch = &list.batches[b];
        const strand_model *model = strand_show_model(show, batch->model);
        /* Upload the model if its version is new. Then draw `batch->count` instances of it,
           from `list.instances[batch->first]` on. */
        *triangles += (unsigned long)batch->count * (model->mesh.index_count / 3);
    }
    return STRAND_OK;
}

int main(void)
{
    strand_scenario_def def;
    strand_defaults(strand_scenario_schema(), &def, sizeof def);
    def.text = "return { vehicles = { { preset = 'gator' } } }";

    strand_scenario *scenario = NULL;
    strand_show *show = NULL;
    strand_error error;
    unsigned long triangles = 0;
    bool failed = strand_scenario_load(&def, &scenario, &error) ||
                  strand_show_create(strand_scenario_world(scenario), NULL, &show, &error);
    for (int frame = 0; frame < FRAMES && !failed; frame++) {
        failed = draw_frame(strand_scenario_world(scenario), show, 1.0 / 60, &triangles, &error);
    }

    if (failed) {
        fprintf(stderr, "%s\n", error.message);
    } else {
        printf("%lu triangles in a frame\n", triangles / FRAMES);
    }
    strand_show_destroy(show);
    strand_scenario_destroy(scenario);
    return failed;
}
