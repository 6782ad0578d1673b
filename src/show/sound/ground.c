/* A vehicle's tyres, suspension and hull against the ground and the water. */
#include "base/units.h"
#include "show/sound/splash.h"

#include <string.h>

enum { IN_SPEED, IN_IMMERSION, IN_FLOODED, IN_HULL_LOAD };
enum { IN_CONTACT, IN_SURFACE, IN_TREAD_SPEED, IN_SLIP, IN_SLIP_ANGLE, IN_WATER_DEPTH };
enum { ROAR, HISS, PITCH, GRIT, SQUEAL, HUM, COBBLES, PLANKS, SPEED, WASH, SCRAPE, AIR };

typedef struct Texture {
    double roar, hiss, grit; /* RMS at USUAL_SPEED */
    double pitch;            /* Hz of the hiss */
    double firm;             /* 1 where a tread hums and squeals, 0 where it throws the ground */
} Texture;

static const Texture TEXTURES[] = {
    [STRAND_SURFACE_HARD] = {0.020, 0.016, 0.002, 950, 1},
    [STRAND_SURFACE_DRY_SAND] = {0.020, 0.023, 0.014, 2400, 0},
    [STRAND_SURFACE_WET_SAND] = {0.024, 0.016, 0.006, 1300, 0},
    [STRAND_SURFACE_SATURATED_SAND] = {0.024, 0.024, 0.004, 3000, 0},
    [STRAND_SURFACE_EARTH] = {0.036, 0.012, 0.030, 1100, 0},
    [STRAND_SURFACE_GRASS] = {0.026, 0.012, 0.004, 3400, 0},
    [STRAND_SURFACE_COBBLES] = {0.040, 0.014, 0.006, 700, 0.6},
    [STRAND_SURFACE_ROCK] = {0.040, 0.012, 0.024, 1200, 0.7},
    [STRAND_SURFACE_PLANKS] = {0.025, 0.008, 0.002, 600, 0.6},
    [STRAND_SURFACE_SNOW] = {0.016, 0.010, 0.034, 800, 0},
};

static const double USUAL_SPEED = 10;   /* m/s */
static const double COBBLE_PITCH = 0.2; /* m */
static const double PLANK_PITCH = 0.3;  /* m */
static const double TREAD_PITCH = 0.07; /* m between a tread's blocks */

typedef struct Ground {
    Hiss roar, hiss, squeal[2], hum, scrape;
    Wander patchy, stick;
    double to_cobble[2], to_plank[2]; /* m that the first and the last axle have left */
    Knock grit, stone, board, deck;
    Knock thud, panel, rattle;
    Splash splash;
    Bubbles air;
} Ground;

/* Wheels are unrelated sources, so their powers add. */
static void sense_wheel(const double *wheel, double speed, double share, double *values)
{
    const int last = (int)COUNT_OF(TEXTURES) - 1;
    const int surface = (int)clamp(wheel[IN_SURFACE], 0, last);
    const Texture *texture = &TEXTURES[surface];
    const double tread = lesser(fabs(wheel[IN_TREAD_SPEED]), 80);
    const double wet = smoothstep(0.0, 0.25, wheel[IN_WATER_DEPTH]);
    const double weight = share * clamp(wheel[IN_CONTACT], 0, 1) * (1.0 - 0.8 * wet);
    const double slip = hypot(wheel[IN_SLIP], sin(wheel[IN_SLIP_ANGLE]));
    const double sliding = lesser(slip, 1.0) * greater(speed, tread); /* m/s */
    const double rolling = pow(speed / USUAL_SPEED, 1.5);
    const double thrown = (1.0 - texture->firm) * lesser(sliding / 2, 6.0);
    values[ROAR] += weight * square(texture->roar) * (rolling + 0.3 * thrown);
    values[HISS] += weight * square(texture->hiss) * (rolling + 2.0 * thrown);
    values[GRIT] += weight * square(texture->grit) * (rolling + 1.5 * thrown);
    values[PITCH] += share * texture->pitch;
    values[HUM] += weight * square(0.012) * texture->firm * rolling;
    values[SQUEAL] += weight * square(0.08) * texture->firm * (1.0 - wet) *
                      smoothstep(0.1, 0.35, slip) * smoothstep(0.5, 4.0, sliding);
    values[COBBLES] += weight * (surface == STRAND_SURFACE_COBBLES);
    values[PLANKS] += weight * (surface == STRAND_SURFACE_PLANKS);
    values[WASH] += share * wet * square(0.07) * lesser(greater(speed, tread) / USUAL_SPEED, 2.0);
}

static void sense(Reading *reading, double values[CUE_VALUES])
{
    static const int powers[] = {ROAR, HISS, GRIT, HUM, SQUEAL, WASH};
    const double *own = reading->own;
    const double speed = lesser(fabs(own[IN_SPEED]), 80);
    for (int i = 0; i < reading->member_count; i++) {
        sense_wheel(reading->members[i], speed, 1.0 / reading->member_count, values);
    }
    for (size_t i = 0; i < COUNT_OF(powers); i++) {
        values[powers[i]] = sqrt(values[powers[i]]);
    }
    const double weight = EARTH_GRAVITY * reading->vehicle->mass;
    values[SPEED] = speed;
    values[WASH] *= 1.0 - 0.8 * smoothstep(0.8, 1.0, own[IN_IMMERSION]);
    values[SCRAPE] = 0.08 * sqrt(clamp(own[IN_HULL_LOAD] / weight, 0, 1)) * smoothstep(0, 3, speed);
    values[AIR] = smoothstep(0.0, 0.1, own[IN_FLOODED]) * smoothstep(0.1, 0.5, own[IN_IMMERSION]) *
                  (1.0 - 0.75 * smoothstep(0.9, 1.0, own[IN_FLOODED]));
}

static void hear(const strand_event *event, Cue *cue)
{
    if (strcmp(event->type, "water_entry") == 0) {
        cue_hit(cue, HIT_SPLASH, 0.12 + event->value / 12);
    } else if (strcmp(event->type, "knock") == 0) {
        cue_hit(cue, HIT_KNOCK, event->value / 3);
    } else if (strcmp(event->type, "impact") == 0) {
        cue_hit(cue, HIT_IMPACT, event->value / 4);
    } else if (strcmp(event->type, "landing") == 0) {
        cue_hit(cue, strcmp(event->cause, "water") == 0 ? HIT_SPLASH : HIT_LANDING,
                event->value / 3);
    }
}

static void strike_body(Ground *ground, const Bar *bar)
{
    /* What each sets ringing: the springs and tyres, the panels, and loose fittings. */
    static const double shares[][3] = {[HIT_KNOCK] = {0.12, 0.07, 0.025},
                                       [HIT_LANDING] = {0.40, 0.16, 0.06},
                                       [HIT_IMPACT] = {0.20, 0.25, 0.12},
                                       [HIT_SPLASH] = {0.05, 0, 0}};
    for (const Hit *hit = bar->hits; hit < bar->hits + bar->hit_count; hit++) {
        ground->thud.burst.charge += hit->strength * shares[hit->kind][0];
        ground->panel.burst.charge += hit->strength * shares[hit->kind][1];
        ground->rattle.burst.charge += hit->strength * shares[hit->kind][2];
    }
    /* Fittings go on chattering while the body shakes. */
    if (happens(35, bar->rate, bar->noise)) {
        ground->rattle.burst.charge += 0.12 * ground->thud.burst.value;
    }
    knock_set(&ground->thud, 62, 1.5, 0.13, bar->rate);
    knock_set(&ground->panel, 310, 3, 0.05, bar->rate);
    knock_set(&ground->rattle, 1700, 4, 0.025, bar->rate);
}

/* How hard an axle strikes a joint in this block, or 0. `scatter` is how unevenly they are laid. */
static double cross_joint(double *left, double pitch, double scatter, const Bar *bar)
{
    *left -= bar->values[SPEED] * BLOCK / bar->rate;
    if (*left >= 0.0) {
        return 0.0;
    }
    *left = greater(*left + pitch * (1.0 + scatter * random_between(bar->noise, -1, 1)), 0.0);
    return sqrt(lesser(bar->values[SPEED] / USUAL_SPEED, 1.5)) * random_between(bar->noise, 0.4, 1);
}

static void strike_surface(Ground *ground, const Bar *bar)
{
    const double *values = bar->values;
    for (int axle = 0; axle < 2; axle++) {
        const double stone = cross_joint(&ground->to_cobble[axle], COBBLE_PITCH, 0.4, bar);
        const double board = cross_joint(&ground->to_plank[axle], PLANK_PITCH, 0.04, bar);
        ground->stone.burst.charge += 0.11 * values[COBBLES] * stone;
        ground->board.burst.charge += 0.07 * values[PLANKS] * board;
        ground->deck.burst.charge += 0.06 * values[PLANKS] * board;
    }
    if (happens(60 + 10 * values[SPEED], bar->rate, bar->noise)) {
        ground->grit.burst.charge += 3.0 * values[GRIT] * square(random_between(bar->noise, 0, 1));
    }
    knock_set(&ground->grit, 1.5 * values[PITCH] + 500, 0.9, 0.003, bar->rate);
    knock_set(&ground->stone, 190, 1.6, 0.009, bar->rate);
    knock_set(&ground->board, 480, 5, 0.012, bar->rate);
    knock_set(&ground->deck, 135, 5, 0.03, bar->rate);
}

static void render(void *state, const Bar *bar, double out[BLOCK])
{
    Ground *ground = state;
    const double *values = bar->values;
    const double rate = bar->rate;
    Random *noise = bar->noise;
    strike_body(ground, bar);
    strike_surface(ground, bar);
    const double patchy = exp(0.2 * wander_next(&ground->patchy, 0.07, rate, noise));
    const double squeal = 930 * (1.0 + 0.035 * wander_next(&ground->stick, 0.03, rate, noise));
    hiss_set(&ground->roar, 110 + 7 * values[SPEED], 0, values[ROAR] * patchy, rate);
    hiss_set(&ground->hiss, values[PITCH] + 100, 0.8, values[HISS] * patchy, rate);
    hiss_set(&ground->hum, 20 + values[SPEED] / TREAD_PITCH, 14, values[HUM], rate);
    hiss_set(&ground->squeal[0], squeal, 70, values[SQUEAL], rate);
    hiss_set(&ground->squeal[1], 2 * squeal, 60, 0.45 * values[SQUEAL], rate);
    hiss_set(&ground->scrape, 0.6 * squeal, 2, values[SCRAPE] * square(patchy), rate);
    for (int i = 0; i < BLOCK; i++) {
        out[i] = hiss_next(&ground->roar, noise) + hiss_next(&ground->hiss, noise) +
                 hiss_next(&ground->hum, noise) + hiss_next(&ground->squeal[0], noise) +
                 hiss_next(&ground->squeal[1], noise) + hiss_next(&ground->scrape, noise) +
                 knock_next(&ground->grit, noise) + knock_next(&ground->stone, noise) +
                 knock_next(&ground->board, noise) + knock_next(&ground->deck, noise) +
                 knock_next(&ground->thud, noise) + knock_next(&ground->panel, noise) +
                 knock_next(&ground->rattle, noise);
    }
    splash_add(&ground->splash, values[WASH], bar, out);
    bubbles_add(&ground->air, (Fizz){45 * values[AIR], 130, 800, 0.14}, rate, noise, out);
}

const VoiceType ground_voice = {
    .voice = STRAND_VOICE_GROUND,
    .kind = "vehicle",
    .channels = {"speed", "immersion", "flooded", "hull_load"},
    .member = "wheel",
    .member_channels = {"contact", "surface", "tread_speed", "slip", "slip_angle", "water_depth"},
    .reach = 8,
    .size = sizeof(Ground),
    .sense = sense,
    .hear = hear,
    .render = render};
