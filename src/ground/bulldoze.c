/* What a wheel presses down rises again around it, and slides from there to the angle of repose.
 *
 * As in Chrono, each node on the rim of the patch is offered an equal share, and those under the
 * wheel take as much of it as fits. No soil is lost: all the rest heaves up beside the wheel, on
 * the ring of nodes at which a wall of the rut's depth would end.
 */
#include "ground/ground_state.h"

#include <string.h>

#define TAN_REPOSE 0.57735026918962576 /* of 30° */

typedef struct Loose {
    size_t strips;
    int rim_nodes, crest_nodes;
} Loose;

/* Marks the rim and the crest, and returns the marks of the patch with all its rings. */
static const RowBits *mark_rings(const Window *window, int crest)
{
    const Sheets *sheets = &window->sheets;
    const RowBits *inner = sheets->touched;
    for (int ring = 1; ring <= EROSION_RINGS; ring++) {
        RowBits *outer = ring == 1 ? sheets->rim : ring % 2 ? window->spare : sheets->loose;
        window_spread(window, inner, outer);
        if (ring == crest) {
            window_subtract(window, outer, inner, sheets->crest);
        }
        inner = outer;
    }
    _Static_assert(EROSION_RINGS % 2 == 1, "the last ring leaves `loose` free");
    return inner;
}

/* Lists the soft nodes within the rings that no wheel stands on, and narrows the marks to them. */
static Loose list_loose(Ground *ground, const RowBits *rings)
{
    Strip *strips = ground->window.strips;
    const Sheets sheets = ground->window.sheets;
    Loose loose = {.strips = window_list(ground, rings, true, strips)};
    memset(sheets.loose, 0, (size_t)ground->window.size * sizeof(RowBits));
    for (Strip *strip = strips; strip < strips + loose.strips; strip++) {
        const TileData *data = &strip->tile->data;
        const int32_t index = strip->index;
        const RowBits shaded = sheets.shaded[index];
        const RowBits others = data->pressed_before[strip->row] & ~shaded;
        const RowBits nodes = strip->nodes & ~(data->pressed[strip->row] | others);
        const RowBits rim = sheets.rim[index] & nodes;
        const RowBits crest = sheets.crest[index] & nodes & ~shaded;
        strip->nodes = sheets.loose[index] = nodes;
        sheets.rim[index] = rim & shaded;
        sheets.crest[index] = crest;
        loose.rim_nodes += count_nodes(rim);
        loose.crest_nodes += count_nodes(crest);
    }
    return loose;
}

/* Under a wheel that lies on its side or beside hard ground, any open node must do. */
static int widen_crest(const Window *window, size_t strips)
{
    const Sheets *sheets = &window->sheets;
    int nodes = 0;
    for (size_t i = 0; i < strips; i++) {
        const int32_t index = window->strips[i].index;
        sheets->crest[index] = sheets->loose[index] & ~sheets->shaded[index];
        nodes += count_nodes(sheets->crest[index]);
    }
    return nodes;
}

void ground_bulldoze(Ground *ground, double displaced, double swept, double sinkage)
{
    const Window *window = &ground->window;
    const double steepest = TAN_REPOSE * ground->grid;
    const int crest = 1 + (int)lesser(sinkage / steepest, EROSION_RINGS - 2);
    const Loose loose = list_loose(ground, mark_rings(window, crest));

    float taken[TILE_SIDE];
    const double share = loose.rim_nodes ? displaced / loose.rim_nodes : 0.0;
    ground->loops->heap((float)share, window->strips, loose.strips, &window->sheets, taken);

    const int nodes = loose.crest_nodes ? loose.crest_nodes : widen_crest(window, loose.strips);
    const double rise = nodes ? (displaced + swept - strip_sum(taken)) / nodes : 0.0;
    ground->loops->erode((float)rise, (float)steepest, window->strips, loose.strips,
                         &window->sheets);
}
