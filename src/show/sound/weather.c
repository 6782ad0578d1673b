/* Breakers on the shore, the open water, and the wind. */
#include "base/units.h"
#include "show/sound/voice.h"

#include <strand/weather.h>

enum { SIZE, PERIOD, SUBMERGED };
enum { AIRSPEED };

static const double USUAL_SWELL = 0.3; /* m */

static void sense_waves(const Reading *reading, double values[CUE_VALUES])
{
    const strand_sea_def *sea = strand_sea_settings(reading->world);
    /* Waves break in groups, about two periods of deep water apart. */
    const double period = sqrt(2 * PI * sea->wavelength / EARTH_GRAVITY);
    values[SIZE] = lesser(sqrt(sea->swell / USUAL_SWELL), 2.5);
    values[PERIOD] = clamp(2 * period, 3.0, 14.0);
    values[SUBMERGED] = reading->listener->wet;
}

typedef struct Shore {
    double wait;             /* s until the next breaker */
    Burst crest;             /* It topples along the shore, and so feeds the others. */
    Burst roar, crash, foam; /* at the rate of blocks */
    Hiss low, middle, high;
    Wander tumble;
    Bubbles bubbles;
} Shore;

static void sense_shore(Reading *reading, double values[CUE_VALUES])
{
    sense_waves(reading, values);
    reading->position = reading->listener->shore;
}

/* A breaker falls with a low roar, runs up as a rush, and drains with the hiss of its foam. */
static void render_shore(void *state, const Bar *bar, double out[BLOCK])
{
    const double toppling = 0.3; /* s */
    Shore *shore = state;
    const double rate = bar->rate;
    const double size = bar->values[SIZE];
    shore->wait -= BLOCK / rate;
    if (shore->wait < 0.0) {
        shore->crest.charge += random_between(bar->chance, 0.6, 1.4);
        shore->wait = bar->values[PERIOD] * random_between(bar->chance, 0.7, 1.3);
    }
    burst_set(&shore->crest, toppling, toppling, rate / BLOCK);
    const double fallen = burst_next(&shore->crest) * BLOCK / (toppling * rate);
    shore->roar.charge += fallen;
    shore->crash.charge += fallen;
    shore->foam.charge += fallen;
    burst_set(&shore->roar, 0.5, 0.7, rate / BLOCK);
    burst_set(&shore->crash, 0.9, 1.1, rate / BLOCK);
    burst_set(&shore->foam, 2.0, 2.0, rate / BLOCK);
    const double tumble = exp(0.15 * wander_next(&shore->tumble, 0.12, rate, bar->noise));
    const double roar = burst_next(&shore->roar) * tumble;
    const double crash = burst_next(&shore->crash) * tumble;
    const double foam = burst_next(&shore->foam);
    hiss_set(&shore->low, 220 + 500 * roar, 0, size * (0.008 + 0.07 * roar), rate);
    hiss_set(&shore->middle, 600 + 1500 * crash, 0.6, size * (0.004 + 0.06 * crash), rate);
    hiss_set(&shore->high, 4200, 0.8, size * 0.022 * foam, rate);
    for (int i = 0; i < BLOCK; i++) {
        out[i] = hiss_next(&shore->low, bar->noise) + hiss_next(&shore->middle, bar->noise) +
                 hiss_next(&shore->high, bar->noise);
    }
    bubbles_add(&shore->bubbles, (Fizz){70, 900, 4000, size * 0.02 * foam}, rate, bar->noise, out);
}

typedef struct Sea {
    Hiss lap, deep;
    Wander wavelets;
    Bubbles bubbles;
} Sea;

static void sense_sea(Reading *reading, double values[CUE_VALUES])
{
    const Listener *listener = reading->listener;
    const Vec3 at = listener->pose.position;
    const double level = strand_sea_settings(reading->world)->level;
    sense_waves(reading, values);
    reading->position =
        listener->over_sea ? vec3(at.x, at.y, lesser(at.z, level)) : listener->shore;
}

static void render_sea(void *state, const Bar *bar, double out[BLOCK])
{
    Sea *sea = state;
    const double rate = bar->rate;
    const double submerged = bar->values[SUBMERGED];
    const double wavelet = wander_next(&sea->wavelets, 0.3, rate, bar->noise);
    const double lap = bar->values[SIZE] * 0.008 * exp(0.5 * wavelet);
    hiss_set(&sea->lap, 750 * exp(0.25 * wavelet), 0.8, lap, rate);
    hiss_set(&sea->deep, 130 * exp(0.15 * wavelet), 0, 0.5 * lap + 0.035 * submerged, rate);
    for (int i = 0; i < BLOCK; i++) {
        out[i] = hiss_next(&sea->lap, bar->noise) + hiss_next(&sea->deep, bar->noise);
    }
    bubbles_add(&sea->bubbles, (Fizz){14, 280, 1800, 2.0 * lap + 0.02 * submerged}, rate,
                bar->noise, out);
}

typedef struct Wind {
    Hiss buffet, rush, whistle;
    Wander gust, eddy;
} Wind;

static void sense_wind(Reading *reading, double values[CUE_VALUES])
{
    const Listener *listener = reading->listener;
    Vec3 air = {0};
    (void)strand_wind_sample(reading->world, listener->pose.position, &air, NULL);
    values[AIRSPEED] = lesser(vec_distance(air, listener->velocity), 60);
    reading->position = listener->pose.position;
}

/* Vortices leave a thin thing at Strouhal's frequency, 0.2 times the speed over its width. */
static void render_wind(void *state, const Bar *bar, double out[BLOCK])
{
    const double twig = 0.003; /* m */
    Wind *wind = state;
    const double rate = bar->rate;
    const double gust = exp(0.16 * wander_next(&wind->gust, 0.9, rate, bar->chance));
    const double eddy = exp(0.35 * wander_next(&wind->eddy, 0.1, rate, bar->noise));
    const double speed = bar->values[AIRSPEED] * gust;
    const double level = 0.05 * square(speed) / (square(speed) + square(15.0));
    hiss_set(&wind->buffet, 70 + 5 * speed, 0, level * eddy, rate);
    hiss_set(&wind->rush, 220 + 32 * speed, 0.9, 0.6 * level, rate);
    hiss_set(&wind->whistle, 50 + 0.2 * speed / twig, 16, 0.2 * level * smoothstep(6, 16, speed),
             rate);
    for (int i = 0; i < BLOCK; i++) {
        out[i] = hiss_next(&wind->buffet, bar->noise) + hiss_next(&wind->rush, bar->noise) +
                 hiss_next(&wind->whistle, bar->noise);
    }
}

const VoiceType shore_voice = {.voice = STRAND_VOICE_SURF,
                               .name = "shore",
                               .reach = 14,
                               .wide = true,
                               .size = sizeof(Shore),
                               .sense = sense_shore,
                               .render = render_shore};

const VoiceType sea_voice = {.voice = STRAND_VOICE_SURF,
                             .name = "sea",
                             .reach = 8,
                             .wide = true,
                             .size = sizeof(Sea),
                             .sense = sense_sea,
                             .render = render_sea};

const VoiceType wind_voice = {.voice = STRAND_VOICE_WIND,
                              .name = "wind",
                              .reach = 1,
                              .wide = true,
                              .size = sizeof(Wind),
                              .sense = sense_wind,
                              .render = render_wind};
