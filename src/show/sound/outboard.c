/* A boat: a four-cylinder outboard, and the hull in the water or on the sand. */
#include "base/units.h"
#include "show/sound/pistons.h"
#include "show/sound/splash.h"

#include <string.h>

enum { IN_RPM, IN_LOAD, IN_IMMERSION, IN_SPEED, IN_AGROUND, IN_AZ };
enum { RPM, LOAD, DRY, WASH, SCRAPE };

static const int CYLINDERS = 4;
static const double RATED_RPM = 5500;
static const double GEAR_TEETH = 13;

typedef struct Outboard {
    Pistons pistons;
    Tone gears;
    Hiss scrape, keel;
    Knock thud;
    Splash splash;
    Bubbles exhaust;
} Outboard;

static void sense(Reading *reading, double values[CUE_VALUES])
{
    const double *own = reading->own;
    const double speed = clamp(own[IN_SPEED], 0, 30);
    const double aground = clamp(own[IN_AGROUND], 0, 1);
    /* The hull throws more water while a wave lifts it. */
    const double slam = clamp(own[IN_AZ] / EARTH_GRAVITY, 0.3, 2.0);
    values[RPM] = clamp(own[IN_RPM], 0, 3 * RATED_RPM);
    values[LOAD] = clamp(own[IN_LOAD], 0, 1);
    values[DRY] = 1.0 - clamp(own[IN_IMMERSION], 0, 1);
    values[WASH] = 0.0045 * speed * slam * (1.0 - 0.7 * aground);
    values[SCRAPE] = 0.04 * sqrt(speed) * smoothstep(0.1, 0.6, speed) * aground;
}

static void hear(const strand_event *event, Cue *cue)
{
    if (strcmp(event->type, "aground") == 0) {
        cue_hit(cue, HIT_IMPACT, event->value / 8);
    }
}

/* The exhaust leaves through the propeller's hub. Under water it is muffled and burbles; once the
 * propeller is out, it barks. */
static void render(void *state, const Bar *bar, double out[BLOCK])
{
    Outboard *boat = state;
    const double *values = bar->values;
    const double pace = values[RPM] / RATED_RPM;
    const double dry = values[DRY];
    const Firing firing = {.rpm = values[RPM],
                           .cylinders = CYLINDERS,
                           .load = greater(values[LOAD], dry * lesser(pace, 1.0)),
                           .level = (0.04 + 0.06 * pace + 0.06 * values[LOAD]) * (1 + 0.6 * dry),
                           .pipe = 0.8,
                           .muffler = 450 + 1100 * pace + 3500 * dry,
                           .clatter = 0.07 + 0.08 * dry};
    pistons_render(&boat->pistons, &firing, bar, out);
    for (int i = 0; i < bar->hit_count; i++) {
        boat->thud.burst.charge += 0.3 * bar->hits[i].strength;
    }
    knock_set(&boat->thud, 85, 2, 0.15, bar->rate);
    tone_set(&boat->gears, GEAR_TEETH * values[RPM] / 60, 0.008 * pace, bar->rate);
    hiss_set(&boat->scrape, 1500, 0.7, 0.6 * values[SCRAPE], bar->rate);
    hiss_set(&boat->keel, 160, 1.5, values[SCRAPE], bar->rate);
    for (int i = 0; i < BLOCK; i++) {
        out[i] += tone_next(&boat->gears) + knock_next(&boat->thud, bar->noise) +
                  hiss_next(&boat->scrape, bar->noise) + hiss_next(&boat->keel, bar->noise);
    }
    splash_add(&boat->splash, values[WASH], bar, out);
    const double idling = smoothstep(0.02, 0.1, pace) * (1.0 - smoothstep(0.2, 0.7, pace));
    bubbles_add(&boat->exhaust, (Fizz){40, 140, 600, 0.04 * idling * (1.0 - dry)}, bar->rate,
                bar->noise, out);
}

const VoiceType outboard_voice = {
    .voice = STRAND_VOICE_OUTBOARD,
    .kind = "boat",
    .channels = {"engine_rpm", "load", "immersion", "ground_speed", "aground", "az"},
    .reach = 16,
    .height = 0.8,
    .size = sizeof(Outboard),
    .sense = sense,
    .hear = hear,
    .render = render};
