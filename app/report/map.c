#include "report/map.h"

#include "base/vec.h"
#include "plot/plot.h"
#include "report/embed.h"

#include <strand/ground.h>
#include <strand/weather.h>

/* Pixels. */
enum { WIDTH = 1100, LOWEST = 320, HIGHEST = 760, GRID_GAP = 110, LINE = 18 };

static const char *const COLOURS[] = {"#c1121f", "#14213d", "#e07a00",
                                      "#7b2cbf", "#007f5f", "#000"};

static const Vec3 SURFACE_COLOURS[] = {
    [STRAND_SURFACE_HARD] = {206, 208, 210},     [STRAND_SURFACE_DRY_SAND] = {236, 220, 180},
    [STRAND_SURFACE_WET_SAND] = {212, 192, 150}, [STRAND_SURFACE_SATURATED_SAND] = {196, 180, 142},
    [STRAND_SURFACE_EARTH] = {184, 156, 122},    [STRAND_SURFACE_GRASS] = {156, 186, 128},
    [STRAND_SURFACE_COBBLES] = {160, 158, 160},  [STRAND_SURFACE_ROCK] = {176, 170, 162},
    [STRAND_SURFACE_PLANKS] = {170, 136, 96},    [STRAND_SURFACE_SNOW] = {244, 246, 250}};
static const Vec3 SHALLOWS = {186, 226, 228};
static const Vec3 DEEPS = {124, 176, 212};

typedef struct View {
    double left, top; /* m */
    double scale;     /* m in a pixel */
    int height;
} View;

static bool is_placed(const Trail *trail, size_t i)
{
    return isfinite(trail->x[i]) && isfinite(trail->y[i]);
}

static View fit_view(const Traces *traces)
{
    const double least = 20; /* m */
    const double margin = 1.2;
    Vec3 low = {INFINITY, INFINITY, 0};
    Vec3 high = vec_neg(low);
    for (size_t t = 0; t < traces->trails.count; t++) {
        const Trail *trail = &traces->trails.items[t];
        for (size_t i = 0; i <= traces->count; i++) {
            if (is_placed(trail, i)) {
                low = vec3(lesser(low.x, trail->x[i]), lesser(low.y, trail->y[i]), 0);
                high = vec3(greater(high.x, trail->x[i]), greater(high.y, trail->y[i]), 0);
            }
        }
    }
    if (low.x > high.x) {
        low = high = vec3(0, 0, 0);
    }
    const Vec3 span = vec_scale(vec_sub(high, low), margin);
    const double scale = greater(greater(span.x, least) / WIDTH, span.y / HIGHEST);
    const int height = (int)clamp(span.y / scale, LOWEST, HIGHEST);
    return (View){(low.x + high.x - scale * WIDTH) / 2, (low.y + high.y + scale * height) / 2,
                  scale, height};
}

/* Lit from the upper left, as maps are. */
static Vec3 colour_at(const strand_world *world, double x, double y)
{
    const Vec3 light = {-0.5, 0.5, 0.7071};
    const double deep = 8; /* m */
    const strand_sea_def *sea = strand_sea_settings(world);
    strand_ground_point ground;
    if (strand_ground_sample(world, x, y, false, &ground, NULL) != STRAND_OK) {
        return SURFACE_COLOURS[STRAND_SURFACE_HARD];
    }
    if (sea && ground.height < sea->level) {
        return vec_lerp(SHALLOWS, DEEPS, sqrt(lesser((sea->level - ground.height) / deep, 1.0)));
    }
    return vec_scale(SURFACE_COLOURS[(size_t)ground.surface % COUNT_OF(SURFACE_COLOURS)],
                     1.0 + 0.6 * (vec_dot(ground.normal, light) - light.z));
}

static Status write_ground(const strand_world *world, const View *view, FILE *out, Error *error)
{
    Picture picture = {0};
    TRY(picture_resize(&picture, WIDTH, view->height, error));
    uint8_t *pixel = picture.pixels;
    for (int row = 0; row < view->height; row++) {
        for (int column = 0; column < WIDTH; column++, pixel += 4) {
            const Vec3 colour = colour_at(world, view->left + (column + 0.5) * view->scale,
                                          view->top - (row + 0.5) * view->scale);
            pixel[0] = (uint8_t)clamp(colour.x, 0, 255);
            pixel[1] = (uint8_t)clamp(colour.y, 0, 255);
            pixel[2] = (uint8_t)clamp(colour.z, 0, 255);
        }
    }
    (void)fprintf(out, "<image width=\"%d\" height=\"%d\" href=\"", WIDTH, view->height);
    const Status status = embed_picture(&picture, out, error);
    (void)fputs("\"/>\n", out);
    picture_free(&picture);
    return status;
}

static void write_grid(const View *view, FILE *out)
{
    const double gap = plot_round_step(GRID_GAP * view->scale);
    for (int i = 0; i <= WIDTH / GRID_GAP; i++) {
        const double x = (ceil(view->left / gap) + i) * gap + 0.0;
        const double y = (floor(view->top / gap) - i) * gap + 0.0;
        const double column = (x - view->left) / view->scale;
        const double row = (view->top - y) / view->scale;
        (void)fprintf(out, "<path class=\"grid\" d=\"M%.1f 0V%dM0 %.1fH%d\"/>\n", column,
                      view->height, row, WIDTH);
        if (column < WIDTH - GRID_GAP) {
            (void)fprintf(out, "<text x=\"%.1f\" y=\"%d\">x = %.10g m</text>\n", column + 4,
                          view->height - 5, x);
        }
        if (row > LINE && row < view->height - LINE) {
            (void)fprintf(out, "<text x=\"4\" y=\"%.1f\">y = %.10g m</text>\n", row - 4, y);
        }
    }
}

static void write_trail(const Trail *trail, size_t count, const View *view, const char *colour,
                        FILE *out)
{
    Vec3 first = {NAN, NAN, 0};
    Vec3 at = first;
    (void)fprintf(out, "<polyline class=\"trail\" stroke=\"%s\" points=\"", colour);
    for (size_t i = 0; i <= count; i++) {
        if (is_placed(trail, i)) {
            at = vec3((trail->x[i] - view->left) / view->scale,
                      (view->top - trail->y[i]) / view->scale, 0);
            first = isnan(first.x) ? at : first;
            (void)fprintf(out, "%.1f,%.1f ", at.x, at.y);
        }
    }
    (void)fputs("\"><title>", out);
    plot_write_text(trail->name, out);
    (void)fputs("</title></polyline>\n", out);
    if (!isnan(at.x)) {
        (void)fprintf(out,
                      "<g stroke=\"%s\" stroke-width=\"2\">"
                      "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"5\" fill=\"#fff\"/>"
                      "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"4\" fill=\"%s\"/></g>\n",
                      colour, first.x, first.y, at.x, at.y, colour);
    }
}

Status map_write(const strand_world *world, const Traces *traces, FILE *out, Error *error)
{
    const View view = fit_view(traces);
    (void)fprintf(out,
                  "<svg class=\"map\" viewBox=\"0 0 %d %d\" role=\"img\" "
                  "aria-label=\"The paths over the ground\">\n",
                  WIDTH, view.height);
    TRY(write_ground(world, &view, out, error));
    write_grid(&view, out);
    for (size_t t = traces->trails.count; t-- > 0;) {
        write_trail(&traces->trails.items[t], traces->count, &view, COLOURS[t % COUNT_OF(COLOURS)],
                    out);
    }
    (void)fputs("</svg>\n<p class=\"legend\">", out);
    for (size_t t = 0; t < traces->trails.count; t++) {
        (void)fprintf(out, "<span><i style=\"background:%s\"></i>", COLOURS[t % COUNT_OF(COLOURS)]);
        plot_write_text(traces->trails.items[t].name, out);
        (void)fputs("</span> ", out);
    }
    (void)fputs("<span>○ start</span> <span>● end</span></p>\n", out);
    return STRAND_OK;
}
