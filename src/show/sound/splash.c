#include "show/sound/splash.h"

/* First the slap, then the sheet of spray, and last its drops and bubbles. */
void splash_add(Splash *splash, double wash, const Bar *bar, double out[BLOCK])
{
    const double rate = bar->rate;
    for (const Hit *hit = bar->hits; hit < bar->hits + bar->hit_count; hit++) {
        if (hit->kind == HIT_SPLASH) {
            splash->slap.burst.charge += 0.14 * hit->strength;
            splash->spray.charge += 0.12 * hit->strength;
            splash->rain.charge += 0.05 * hit->strength;
        }
    }
    knock_set(&splash->slap, 170, 1.2, 0.07, rate);
    burst_set(&splash->spray, 0.02, 0.22, rate / BLOCK);
    burst_set(&splash->rain, 0.3, 0.6, rate / BLOCK);
    const double spray = burst_next(&splash->spray);
    const double rain = burst_next(&splash->rain);
    if (wash + spray + rain < 1e-7) {
        return;
    }
    const double slosh = wander_next(&splash->slosh, 0.09, rate, bar->noise);
    const double surge = wash * exp(0.3 * slosh);
    hiss_set(&splash->wash, 650 * exp(0.2 * slosh), 0.7, surge + 0.7 * spray, rate);
    hiss_set(&splash->foam, 3200, 0.8, 0.5 * surge + spray + rain, rate);
    for (int i = 0; i < BLOCK; i++) {
        out[i] += knock_next(&splash->slap, bar->noise) + hiss_next(&splash->wash, bar->noise) +
                  hiss_next(&splash->foam, bar->noise);
    }
    const Fizz fizz = {90, 300, 2600, 1.2 * wash + 2.0 * rain};
    bubbles_add(&splash->bubbles, fizz, rate, bar->noise, out);
}
