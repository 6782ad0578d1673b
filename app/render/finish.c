#include "render/finish.h"

static const float BLOOM_SHARE = 0.05F; /* of the light, that a lens spreads round its source */

Status finish_create(Finish *finish, Gpu *gpu, const Detail *detail, Error *error)
{
    finish->vertex_array = gpu_vertex_array(gpu);
    TRY(gpu_program(gpu, "tone", NULL, &finish->tone_program, error));
    TRY(gpu_program(gpu, "edges", NULL, &finish->edge_program, error));
    if (detail->bloom) {
        TRY(gpu_program(gpu, "bloom", NULL, &finish->shrink_program, error));
        TRY(gpu_program(gpu, "bloom", "SPREAD", &finish->spread_program, error));
    }
    if (detail->occlusion) {
        TRY(gpu_program(gpu, "occlusion", NULL, &finish->occlusion_program, error));
        TRY(gpu_program(gpu, "occlusion", "DARKEN", &finish->darken_program, error));
    }
    return STRAND_OK;
}

static void begin(const Finish *finish, GLuint program, Blend blend, GLuint from, const Target *to)
{
    target_bind(to);
    gpu_use((DrawState){.program = program, .vertex_array = finish->vertex_array, .blend = blend});
    glBindTextureUnit(UNIT_OWN, from);
}

void finish_occlude(Finish *finish, const Pass *pass, const Target *scene)
{
    target_fit(pass->gpu, &finish->occlusion, scene->width / 2, scene->height / 2, GL_RG16F, 0);
    begin(finish, finish->occlusion_program, BLEND_NONE, 0, &finish->occlusion);
    gpu_draw_screen(pass->gpu);
    begin(finish, finish->darken_program, BLEND_MULTIPLY, finish->occlusion.color, scene);
    gpu_draw_screen(pass->gpu);
}

/* Leaves the sum of all levels in the first. */
static void draw_bloom(Finish *finish, Gpu *gpu, const Target *scene, const Target *output)
{
    for (int i = 0; i < BLOOM_LEVELS; i++) {
        const Target *larger = i ? &finish->bloom[i - 1] : output;
        target_fit(gpu, &finish->bloom[i], larger->width / 2, larger->height / 2, GL_RGBA16F, 0);
        begin(finish, finish->shrink_program, BLEND_NONE, i ? larger->color : scene->color,
              &finish->bloom[i]);
        gpu_draw_screen(gpu);
    }
    for (int i = BLOOM_LEVELS - 1; i > 0; i--) {
        begin(finish, finish->spread_program, BLEND_ADD, finish->bloom[i].color,
              &finish->bloom[i - 1]);
        gpu_draw_screen(gpu);
    }
}

void finish_draw(Finish *finish, const Pass *pass, const Target *scene, Target *toned,
                 const Target *output, bool blooms)
{
    Gpu *gpu = pass->gpu;
    if (blooms) {
        draw_bloom(finish, gpu, scene, output);
    }
    const bool averaged = scene->width > output->width;
    if (!averaged) {
        target_fit(gpu, toned, output->width, output->height, GL_RGBA8, 0);
    }
    begin(finish, finish->tone_program, BLEND_NONE, scene->color, averaged ? output : toned);
    glBindTextureUnit(UNIT_OWN + 1, blooms ? finish->bloom[0].color : 0);
    glUniform3f(0, averaged ? 1.0F : 0.0F, pass->camera.mirrored ? 1.0F : 0.0F,
                blooms ? BLOOM_SHARE / BLOOM_LEVELS : 0.0F);
    gpu_draw_screen(gpu);
    if (!averaged) {
        begin(finish, finish->edge_program, BLEND_NONE, toned->color, output);
        gpu_draw_screen(gpu);
    }
}
