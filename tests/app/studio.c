#include "app/studio.h"

#include <strand/world.h>

static Context *context;

static void close_context(void)
{
    context_close(context);
}

Studio studio_open_world(strand_world *world, Quality quality)
{
    if (!context) {
        assert_ok(context_open(&(ContextDef){0}, &context, &test_error));
        atexit(close_context);
    }
    Studio studio = {.world = world};
    assert_ok(strand_show_create(world, NULL, &studio.show, &test_error));
    assert_ok(renderer_create(context, quality, world, studio.show, &studio.renderer, &test_error));
    return studio;
}

Studio studio_open(const char *lua, Quality quality)
{
    strand_scenario_def def;
    strand_defaults(strand_scenario_schema(), &def, sizeof def);
    def.text = lua;
    strand_scenario *scenario;
    assert_ok(strand_scenario_load(&def, &scenario, &test_error));
    Studio studio = studio_open_world(strand_scenario_world(scenario), quality);
    studio.scenario = scenario;
    return studio;
}

void studio_close(Studio *studio)
{
    picture_free(&studio->picture);
    renderer_destroy(studio->renderer);
    strand_show_destroy(studio->show);
    if (studio->scenario) {
        strand_scenario_destroy(studio->scenario);
    } else {
        strand_world_destroy(studio->world);
    }
}

void studio_run(Studio *studio, double seconds)
{
    const double end = strand_world_time(studio->world) + seconds;
    while (strand_world_time(studio->world) < end) {
        assert_ok(strand_world_step(studio->world, 16, &test_error));
        assert_ok(strand_show_update(studio->show, &test_error));
    }
}

void studio_shoot(Studio *studio, Vec3 eye, Vec3 target, double fov, int width, int height)
{
    const Vec3 look = vec_sub(target, eye);
    const Vec3 angles = vec3(0, atan2(-look.z, hypot(look.x, look.y)), atan2(look.y, look.x));
    studio->camera = (strand_camera){.pose = pose_of(eye, quat_from_angles(angles)),
                                     .fov = fov,
                                     .nearest = 0.1,
                                     .view = STRAND_VIEW_ORBIT,
                                     .underwater = eye.z < -0.5};
    const Frame frame = {.width = width, .height = height, .camera = &studio->camera};
    assert_ok(strand_show_update(studio->show, &test_error));
    assert_ok(renderer_draw(studio->renderer, &frame, &test_error));
    assert_ok(renderer_read(studio->renderer, &studio->picture, &test_error));
}

Vec3 studio_pick(const Studio *studio, int x, int y)
{
    Vec3 point;
    if (!renderer_pick(studio->renderer, x, y, &point)) {
        check_failed(__FILE__, __LINE__, "the pixel %d, %d shows the sky", x, y);
    }
    return point;
}

Pixel studio_pixel_of(const Studio *studio, Vec3 point)
{
    const Picture *picture = &studio->picture;
    const Vec3 local = pose_unapply(studio->camera.pose, point);
    const double scale = 0.5 * picture->height / (tan(0.5 * studio->camera.fov) * local.x);
    const Pixel pixel = {(int)floor(0.5 * picture->width - scale * local.y),
                         (int)floor(0.5 * picture->height - scale * local.z)};
    assert_that(local.x > 0.0);
    assert_between(pixel.x, 0, picture->width - 1);
    assert_between(pixel.y, 0, picture->height - 1);
    return pixel;
}

Vec3 studio_color(const Studio *studio, Pixel pixel, int reach)
{
    const Picture *picture = &studio->picture;
    Vec3 sum = {0};
    int count = 0;
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width && abs(y - pixel.y) <= reach; x++) {
            if (abs(x - pixel.x) <= reach) {
                const uint8_t *bytes = picture->pixels + 4 * (y * picture->width + x);
                sum = vec_add(sum, vec3(bytes[0], bytes[1], bytes[2]));
                count++;
            }
        }
    }
    return vec_scale(sum, 1.0 / (255.0 * count));
}

double studio_brightness(const Studio *studio, Pixel pixel, int reach)
{
    return vec_dot(studio_color(studio, pixel, reach), vec3(0.3, 0.59, 0.11));
}
