/* What a wheel presses down rises on the rim of its patch, and slides from there to the angle of
 * repose. No soil is lost: what doesn't fit under the wheel goes to the nodes beside it. */
#include "ground/ground_state.h"

#include <string.h>

#define TAN_REPOSE 0.57735026918962576 /* of 30° */

_Static_assert(EROSION_RINGS % 2 == 1, "the last spread ends in `spare`");

/* Lists the soft nodes within the rings that no wheel stands on, and marks them and their rim. */
static size_t list_loose(Ground *ground, int *rim_nodes)
{
    Window *window = &ground->window;
    const Sheets *sheets = &window->sheets;
    window_spread(window, sheets->touched, sheets->rim);
    const RowBits *rings = sheets->rim;
    for (int ring = 2; ring < EROSION_RINGS; ring += 2) {
        window_spread(window, rings, sheets->loose);
        window_spread(window, sheets->loose, window->spare);
        rings = window->spare;
    }
    const size_t listed = window_list(ground, rings, true, window->strips);
    memset(sheets->loose, 0, (size_t)window->size * sizeof(RowBits));
    size_t count = 0;
    for (size_t i = 0; i < listed; i++) {
        Strip *strip = &window->strips[i];
        const TileData *data = &strip->tile->data;
        const int32_t index = strip->index;
        const RowBits others = data->pressed_before[strip->row] & ~sheets->shaded[index];
        strip->nodes &= ~(data->pressed[strip->row] | others);
        sheets->loose[index] = strip->nodes;
        sheets->rim[index] &= strip->nodes;
        *rim_nodes += count_nodes(sheets->rim[index]);
        if (count < i) {
            window->strips[count] = *strip;
        }
        count += strip->nodes != 0;
    }
    return count;
}

/* Marks in `spare` those of `among` that have no wheel above them, and counts them. */
static int mark_open(const Window *window, size_t count, const RowBits *among)
{
    int nodes = 0;
    for (size_t i = 0; i < count; i++) {
        const int32_t index = window->strips[i].index;
        window->spare[index] = among[index] & ~window->sheets.shaded[index];
        nodes += count_nodes(window->spare[index]);
    }
    return nodes;
}

void ground_bulldoze(Ground *ground, double displaced)
{
    const Window *window = &ground->window;
    const Sheets *sheets = &window->sheets;
    int rim_nodes = 0;
    const size_t count = list_loose(ground, &rim_nodes);

    float refused[TILE_SIDE];
    const float rise = rim_nodes ? (float)(displaced / rim_nodes) : 0.0F;
    ground->loops->heap(rise, window->strips, count, sheets, refused);
    const double left = rim_nodes ? strip_sum(refused) : displaced;

    int open_nodes = mark_open(window, count, sheets->rim);
    if (open_nodes == 0) {
        open_nodes = mark_open(window, count, sheets->loose);
    }
    ground->loops->erode(window->spare, open_nodes ? (float)(left / open_nodes) : 0.0F,
                         (float)(TAN_REPOSE * ground->grid), window->strips, count, sheets);
}
