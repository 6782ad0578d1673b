#include "show/sound/signal.h"

static const double INAUDIBLE = 1e-6;
static const double HIGHEST_SHARE = 0.45; /* of the sample rate */

static double playable(double frequency, double rate)
{
    return clamp(frequency, 1.0, HIGHEST_SHARE * rate);
}

void filter_set(Filter *filter, double frequency, double q, double rate)
{
    filter->gain = tan(PI * playable(frequency, rate) / rate);
    filter->damping = 1.0 / q;
    filter->scale = 1.0 / (1.0 + filter->gain * (filter->gain + filter->damping));
}

void hiss_set(Hiss *hiss, double frequency, double q, double level, double rate)
{
    hiss->low = q == 0.0;
    filter_set(&hiss->filter, frequency, hiss->low ? FLAT_Q : q, rate);
    /* White noise spreads its power over rate / 2, of which the filter passes this much. */
    const double bandwidth = PI / 2 * playable(frequency, rate) * (hiss->low ? FLAT_Q : 1.0 / q);
    ramp_set(&hiss->level, level * sqrt(rate / 2 / bandwidth));
}

void tone_set(Tone *tone, double frequency, double amplitude, double rate)
{
    tone->turns = playable(frequency, rate) / rate;
    ramp_set(&tone->level, amplitude * (1.0 - smoothstep(0.35, HIGHEST_SHARE, tone->turns)));
}

void burst_set(Burst *burst, double attack, double decay, double rate)
{
    burst->rise = lag_share(attack, rate);
    burst->fall = lag_share(decay, rate);
}

void knock_set(Knock *knock, double frequency, double q, double decay, double rate)
{
    knock->rings = knock->burst.charge + knock->burst.value > INAUDIBLE;
    if (knock->rings) {
        burst_set(&knock->burst, greater(0.001, 0.4 / frequency), decay, rate);
        hiss_set(&knock->body, frequency, q, 1.0, rate);
    }
}

double wander_next(Wander *wander, double time, double rate, Random *random)
{
    const double share = lesser(BLOCK / (time * rate), 1.0);
    wander->inner += share * (white(random) * 2.0 / sqrt(share) - wander->inner);
    wander->value += share * (wander->inner - wander->value);
    return clamp(wander->value, -2.5, 2.5);
}

void bubbles_add(Bubbles *bubbles, Fizz fizz, double rate, Random *random, double out[BLOCK])
{
    const double ringing_periods = 14;
    const double rise = 0.12; /* of the pitch, in each time constant */
    bool born = fizz.amplitude > INAUDIBLE && happens(fizz.per_second, rate, random);
    for (size_t b = 0; b < COUNT_OF(bubbles->each); b++) {
        Burst *burst = &bubbles->each[b].burst;
        const double left = burst->charge + burst->value;
        if (born && left < 0.02 * fizz.amplitude) {
            const double size = random_between(random, 0.0, 1.0);
            const double frequency = fizz.highest * pow(fizz.lowest / fizz.highest, size * size);
            const double decay = ringing_periods / frequency;
            burst_set(burst, 0.0015, decay, rate);
            burst->charge += fizz.amplitude * (0.3 + size) * random_between(random, 0.2, 1.0);
            bubbles->each[b].turns = playable(frequency, rate) / rate;
            bubbles->each[b].chirp = bubbles->each[b].turns * rise / (decay * rate);
            born = false;
        } else if (left < INAUDIBLE) {
            continue;
        }
        for (int i = 0; i < BLOCK; i++) {
            bubbles->each[b].turns += bubbles->each[b].chirp;
            phase_advance(&bubbles->each[b].phase, bubbles->each[b].turns);
            out[i] += burst_next(burst) * sine(bubbles->each[b].phase);
        }
    }
}
