#include "show/effect/marks.h"

#include "show/model/shape.h"

#include <stdlib.h>
#include <strand/ground.h>
#include <string.h>

static const double spacing = 0.28; /* m */
static const double longest_leap =
    25.0;                      /* m in one update; a vehicle that went further was placed */
enum { MOST_MARKS = 1 << 17 }; /* 9 km of four wheels */

void tracks_free(Tracks *tracks)
{
    free(tracks->marks.items);
    free(tracks->pens.items);
}

static strand_ground_point ground_at(const Cast *cast, Vec3 point, bool ruts)
{
    strand_ground_point ground = {0};
    strand_ground_sample(cast->world, point.x, point.y, ruts, &ground, NULL);
    return ground;
}

/* After a reset or a restore a track stays only where its rut still is. */
static void forget_undone(Tracks *tracks, const Cast *cast)
{
    size_t kept = 0;
    for (size_t m = 0; m < tracks->marks.count; m++) {
        const Vec3 at = vec_load(tracks->marks.items[m].to);
        if (ground_at(cast, at, true).height < ground_at(cast, at, false).height) {
            tracks->marks.items[kept++] = tracks->marks.items[m];
        }
    }
    tracks->marks.count = kept;
    tracks->generation++;
}

static void forget_oldest(Tracks *tracks)
{
    const size_t dropped = MOST_MARKS / 4;
    tracks->marks.count -= dropped;
    memmove(tracks->marks.items, tracks->marks.items + dropped,
            tracks->marks.count * sizeof(strand_mark));
    tracks->generation++;
}

static bool trace(Tracks *tracks, const Cast *cast, const CastWheel *wheel, Pen *pen)
{
    const Tread tread = wheel_tread(cast, wheel);
    const bool prints =
        tread.touches && tread.sinkage > 0.0 && ground_at(cast, wheel->foot, false).soft;
    const double most =
        lesser(1.0 + 2.0 * vec_length(wheel->actor.velocity) * cast->elapsed, longest_leap);
    if (!prints || !pen->down || cast->cut || vec_distance(pen->at, wheel->foot) > most) {
        pen->down = prints;
        pen->at = wheel->foot;
        return true;
    }
    while (vec_distance(pen->at, wheel->foot) >= spacing) {
        if (tracks->marks.count >= MOST_MARKS) {
            forget_oldest(tracks);
        }
        strand_mark mark = {.width = (float)wheel->info->width,
                            .along = (float)pen->along,
                            .strength =
                                (float)lerp(1.0, 0.15, smoothstep(0.15, 0.7, fabs(tread.slip)))};
        vec_store(mark.from, pen->at);
        pen->at = vec_add_scaled(pen->at, vec_unit(vec_sub(wheel->foot, pen->at)), spacing);
        pen->along += spacing;
        vec_store(mark.to, pen->at);
        if (!ARRAY_PUSH(tracks->marks, mark)) {
            return false;
        }
    }
    return true;
}

bool tracks_update(Tracks *tracks, const Cast *cast)
{
    if (cast->rewound) {
        forget_undone(tracks, cast);
    }
    size_t pen = 0;
    for (size_t v = 0; v < cast->vehicles.count; v++) {
        const CastVehicle *vehicle = &cast->vehicles.items[v];
        for (int32_t w = 0; w < vehicle->info->wheel_count; w++, pen++) {
            if (!ARRAY_RESERVE(tracks->pens, pen + 1) ||
                !trace(tracks, cast, &vehicle->wheels[w], &tracks->pens.items[pen])) {
                return false;
            }
        }
    }
    return true;
}
