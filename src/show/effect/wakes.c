#include "show/effect/marks.h"

#include "show/model/shape.h"

#include <stdlib.h>
#include <string.h>

static const double stir_spacing = 2.0;      /* m */
static const double wash_life = 13.0;        /* s of the churned water astern */
static const double wash_spread = 0.3;       /* m/s of its width */
static const double crest_life = 4.5;        /* s of the bow waves' foam */
static const double kelvin_slope = 0.353553; /* tan 19.47°: the arms' angle, at any speed */

void wakes_free(Wakes *wakes)
{
    free(wakes->marks.items);
    free(wakes->trails.items);
}

static Stir stir_of(const Cast *cast, const Actor *actor, double astern, double beam,
                    double wetness)
{
    const Vec3 course = vec_flat(actor->velocity);
    Vec3 at = pose_apply(actor->pose, vec3(-astern, 0, 0));
    at.z = cast->sea_level;
    return (Stir){.at = at,
                  .left = vec_cross(vec3(0, 0, 1), vec_unit(course)),
                  .time = cast->time,
                  .speed = vec_length(course),
                  .beam = beam,
                  .strength = wetness * smoothstep(0.3, 7.0, vec_length(course))};
}

static Stir boat_stir(const Cast *cast, const CastBoat *boat)
{
    const bool afloat = cast_ground(cast, boat->actor.pose.position) < cast->sea_level;
    return stir_of(cast, &boat->actor, -0.1 * boat->def.length, boat->def.beam, afloat);
}

static Stir vehicle_stir(const Cast *cast, const CastVehicle *vehicle)
{
    double wetness = 0.0;
    for (int32_t w = 0; w < vehicle->info->wheel_count; w++) {
        wetness += smoothstep(0.0, 0.12, vehicle->wheels[w].depth) / vehicle->info->wheel_count;
    }
    const Vec3 roof = pose_apply(vehicle->actor.pose, vec3(0, 0, vehicle->info->hull_max.z));
    Stir stir =
        stir_of(cast, &vehicle->actor, -0.3 * vehicle->info->wheelbase, 1.2 * vehicle->info->track,
                wetness * smoothstep(-0.3, 0.3, roof.z - cast->sea_level));
    /* A blunt body with turning wheels churns more than a hull. */
    stir.strength = sqrt(stir.strength);
    return stir;
}

/* The newest stir follows its source, and is left behind once it is far enough from the last. */
static void extend(Trail *trail, Stir stir)
{
    if (trail->count >= 2 && vec_distance(trail->stirs[trail->count - 1].at,
                                          trail->stirs[trail->count - 2].at) < stir_spacing) {
        trail->count--;
    }
    if (trail->count == MOST_STIRS ||
        (trail->count > 1 && stir.time - trail->stirs[1].time > wash_life)) {
        memmove(trail->stirs, trail->stirs + 1, --trail->count * sizeof(Stir));
    }
    if (trail->count) {
        const Stir *last = &trail->stirs[trail->count - 1];
        const double gone = vec_distance(last->at, stir.at);
        stir.along = last->along + gone;
        trail->count = gone > 10.0 * stir_spacing ? 0 : trail->count;
    }
    trail->stirs[trail->count++] = stir;
}

static Vec3 crest_point(const Stir *stir, double side, double time)
{
    return vec_add_scaled(
        stir->at, stir->left,
        side * (0.4 * stir->beam + kelvin_slope * stir->speed * (time - stir->time)));
}

static bool add_mark(MarkList *marks, const Stir *stir, Vec3 from, Vec3 to, double width,
                     double strength, double age)
{
    strand_mark mark = {.width = (float)width,
                        .along = (float)stir->along,
                        .strength = (float)strength,
                        .age = (float)age};
    vec_store(mark.from, from);
    vec_store(mark.to, to);
    return strength < 0.01 || ARRAY_PUSH(*marks, mark);
}

static bool lay(MarkList *marks, const Trail *trail, double time)
{
    bool fits = true;
    for (size_t s = 0; s + 1 < trail->count; s++) {
        const Stir *old = &trail->stirs[s];
        const Stir *next = old + 1;
        const double age = time - next->time;
        const double strength = lesser(old->strength, next->strength);
        fits &= add_mark(marks, old, old->at, next->at, 0.9 * old->beam + wash_spread * age,
                         strength * lerp(0.55, 1.0, exp(-age)) *
                             square(greater(1.0 - age / wash_life, 0.0)),
                         age);
        for (int side = -1; side <= 1; side += 2) {
            fits &= add_mark(marks, old, crest_point(old, side, time),
                             crest_point(next, side, time), 0.3 * old->beam + wash_spread * age,
                             0.6 * strength * square(greater(1.0 - age / crest_life, 0.0)), age);
        }
    }
    return fits;
}

bool wakes_update(Wakes *wakes, const Cast *cast)
{
    const size_t boats = cast->boats.count;
    const size_t count = cast->has_sea ? boats + cast->vehicles.count : 0;
    bool fits = ARRAY_RESERVE(wakes->trails, count);
    wakes->marks.count = 0;
    for (size_t t = 0; fits && t < count; t++) {
        Trail *trail = &wakes->trails.items[t];
        trail->count = cast->cut ? 0 : trail->count;
        extend(trail, t < boats ? boat_stir(cast, &cast->boats.items[t])
                                : vehicle_stir(cast, &cast->vehicles.items[t - boats]));
        fits = lay(&wakes->marks, trail, cast->time);
    }
    return fits;
}
