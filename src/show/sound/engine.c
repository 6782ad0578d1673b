/* A vehicle's engine or electric motor, with its gearbox. */
#include "show/sound/pistons.h"

#include <string.h>

enum { IN_RPM, IN_LOAD, IN_TURBINE_RPM, IN_SPEED, IN_IMMERSION };
enum { RPM, PACE, LOAD, GEAR_RPM, CYLINDERS, DIESEL, WET };

/* An engine that can't turn faster than this is taken for a diesel. */
static const double DIESEL_RPM = 4200;
static const double GEAR_TEETH = 23;
static const double POLE_PAIRS = 4;
static const double INVERTER = 6000; /* Hz */

typedef struct Engine {
    Pistons pistons;
    int cylinders; /* as soon as it is known */
    double boost;  /* from 0 to 1 */
    Burst shift;   /* at the rate of blocks */
    Knock clunk, linkage;
    Tone gears, windings[5];
    Hiss turbo, fan;
    Wander runout;
} Engine;

static void sense(Reading *reading, double values[CUE_VALUES])
{
    const strand_vehicle_info *info = reading->vehicle;
    values[RPM] = lesser(fabs(reading->own[IN_RPM]), 30000);
    values[PACE] = lesser(values[RPM] / greater(info->max_engine_rpm, 1000), 1.3);
    values[LOAD] = clamp(reading->own[IN_LOAD], 0.0, 1.0);
    values[GEAR_RPM] = lesser(fabs(reading->own[IN_TURBINE_RPM]), 30000) *
                       smoothstep(0.0, 0.5, fabs(reading->own[IN_SPEED]));
    values[CYLINDERS] = info->cylinders;
    values[DIESEL] = info->max_engine_rpm < DIESEL_RPM;
    values[WET] = smoothstep(0.05, 0.5, reading->own[IN_IMMERSION]);
}

static void hear(const strand_event *event, Cue *cue)
{
    if (strcmp(event->type, "shift") == 0) {
        cue_hit(cue, HIT_SHIFT, strcmp(event->cause, "selector") == 0 ? 0.6 : 1.0);
    }
}

/* `dip` is the share of the torque that a shift takes away. */
static void render_combustion(Engine *engine, const Bar *bar, double dip, double out[BLOCK])
{
    const double *values = bar->values;
    const double load = values[LOAD] * (1.0 - dip);
    const double dry = 1.0 - 0.75 * values[WET];
    const Firing firing = {.rpm = values[RPM],
                           .cylinders = engine->cylinders,
                           .load = load,
                           .level =
                               0.075 * (1.0 + 0.5 * values[PACE] + 0.9 * load) * (1.0 - 0.45 * dip),
                           .pipe = lerp(1.9, 2.6, values[DIESEL]),
                           .muffler = (500 + 500 * values[PACE] + 1100 * load) * dry,
                           .clatter = lerp(0.07, 0.22, values[DIESEL]) * (1.0 - 0.3 * load) * dry};
    pistons_render(&engine->pistons, &firing, bar, out);

    const double spool_time = 0.6; /* s */
    engine->boost += BLOCK / (spool_time * bar->rate) * (load * values[PACE] - engine->boost);
    hiss_set(&engine->turbo, 1800 + 3800 * engine->boost, 40,
             0.005 * values[DIESEL] * engine->boost * dry, bar->rate);
    for (int i = 0; i < BLOCK; i++) {
        out[i] += hiss_next(&engine->turbo, bar->noise);
    }
}

/* The stator hums at twice the electrical frequency and its slots whine at 6 and 12 times. The
 * inverter's carrier has a sideband on each side. */
static void render_motor(Engine *engine, const Bar *bar, double out[BLOCK])
{
    static const double shares[] = {1.0, 0.55, 0.25, 0.05, 0.05};
    const double electrical = POLE_PAIRS * bar->values[RPM] / 60;
    const double frequencies[] = {2 * electrical, 6 * electrical, 12 * electrical,
                                  INVERTER - 2 * electrical, INVERTER + 2 * electrical};
    const double level = 0.05 * smoothstep(0, 400, bar->values[RPM]) * (0.4 + bar->values[LOAD]) *
                         (1.0 + 0.15 * engine->runout.value);
    for (size_t n = 0; n < COUNT_OF(shares); n++) {
        tone_set(&engine->windings[n], frequencies[n], level * shares[n], bar->rate);
        for (int i = 0; i < BLOCK; i++) {
            out[i] += tone_next(&engine->windings[n]);
        }
    }
}

static void render(void *state, const Bar *bar, double out[BLOCK])
{
    Engine *engine = state;
    const double *values = bar->values;
    for (int i = 0; i < bar->hit_count; i++) {
        engine->shift.charge += 1.3 * bar->hits[i].strength;
        engine->clunk.burst.charge += 0.09 * bar->hits[i].strength;
        engine->linkage.burst.charge += 0.025 * bar->hits[i].strength;
    }
    burst_set(&engine->shift, 0.03, 0.16, bar->rate / BLOCK);
    const double dip = lesser(burst_next(&engine->shift), 1.0);
    const double runout = wander_next(&engine->runout, 0.04, bar->rate, bar->noise);
    engine->cylinders = (int)lround(values[CYLINDERS]);
    if (engine->cylinders > 0) {
        render_combustion(engine, bar, dip, out);
    } else {
        render_motor(engine, bar, out);
    }
    knock_set(&engine->clunk, 110, 3, 0.05, bar->rate);
    knock_set(&engine->linkage, 1300, 5, 0.025, bar->rate);
    tone_set(&engine->gears, GEAR_TEETH * values[GEAR_RPM] / 60,
             0.005 * smoothstep(100, 1500, values[GEAR_RPM]) * (0.4 + values[LOAD]) *
                 (1.0 + 0.3 * runout),
             bar->rate);
    hiss_set(&engine->fan, 500 + 900 * values[PACE], 0.7, 0.009 * square(values[PACE]), bar->rate);
    for (int i = 0; i < BLOCK; i++) {
        out[i] += tone_next(&engine->gears) + hiss_next(&engine->fan, bar->noise) +
                  knock_next(&engine->clunk, bar->noise) + knock_next(&engine->linkage, bar->noise);
    }
}

const VoiceType engine_voice = {
    .voice = STRAND_VOICE_ENGINE,
    .kind = "vehicle",
    .channels = {"engine_rpm", "engine_load", "turbine_rpm", "speed", "immersion"},
    .reach = 9,
    .height = 0.5,
    .size = sizeof(Engine),
    .sense = sense,
    .hear = hear,
    .render = render};
