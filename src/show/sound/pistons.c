#include "show/sound/pistons.h"

static const double EXHAUST_SOUND_SPEED = 480; /* m/s in the hot gas */
static const double REFLECTION = -0.45;
static const double SECOND_PIPE = 1.37; /* times the first one's length */
static const double OWN_PIPE = 0.72;    /* A cross pipe takes the rest to the other bank. */

/* The pipes' share beside the firing frequency's. Even on a resonance no overtone outdoes it. */
static const double OVERTONES = 0.42;

/* Bit n is the bank of the n-th firing of a cross-plane V8. Each bank's uneven rhythm is its
 * burble; other engines alternate. */
static const unsigned CROSS_PLANE = 0xD2;

/* The block's modes that combustion excites: Hz, Q and share. */
static const double BLOCK_MODES[3][3] = {{880, 3, 1.0}, {1750, 4, 0.9}, {3300, 3, 0.5}};

/* No two cylinders are alike, and no two cycles, least of all at idle. `overdue` is the share of a
 * sample since the firing, and `interval` the samples between two. */
static void fire(Pistons *pistons, const Firing *firing, double overdue, double interval,
                 Random *random)
{
    const unsigned cylinder = pistons->fired++ % (unsigned)firing->cylinders;
    Random make = {cylinder};
    const double own = random_between(&make, -0.14, 0.14);
    pistons->strength = 1.0 + own + lerp(0.13, 0.06, firing->load) * white(random);
    const unsigned bank = (firing->cylinders == 8 ? CROSS_PLANE >> cylinder : cylinder) & 1U;
    for (unsigned side = 0; side < 2; side++) {
        const double pulse = pistons->strength * (side == bank ? OWN_PIPE : 1.0 - OWN_PIPE) *
                             interval * pistons->banks[side].fall;
        pistons->banks[side].charge += pulse * overdue;
        pistons->late[side] = pulse * (1.0 - overdue);
    }
    pistons->combustion.charge += square(pistons->strength) * random_between(&make, 0.7, 1.3);
}

static double pipe_next(Pipe *pipe, unsigned at, unsigned delay, double loss, double in)
{
    pipe->echo += loss * (pipe->wave[(at - delay) % PIPE_SAMPLES] - pipe->echo);
    const double out = in + REFLECTION * pipe->echo;
    pipe->wave[at % PIPE_SAMPLES] = (float)out;
    return out;
}

static void tune(Pistons *pistons, const Firing *firing, double frequency, double rate)
{
    /* A loaded cylinder blows down from a higher pressure, with a steeper front. */
    const double width = lesser(lerp(0.06, 0.035, firing->load) / frequency, 0.0012);
    for (int side = 0; side < 2; side++) {
        burst_set(&pistons->banks[side], 0.4 * width, 1.6 * width, rate);
    }
    filter_set(&pistons->notch, frequency, 2.0, rate);
    filter_set(&pistons->muffler, greater(firing->muffler, 2.0 * frequency), 0.6, rate);
    burst_set(&pistons->combustion, 0.0005, lesser(0.004, 0.4 / frequency), rate);
    for (int i = 0; i < 3; i++) {
        hiss_set(&pistons->clatter[i], BLOCK_MODES[i][0], BLOCK_MODES[i][1],
                 BLOCK_MODES[i][2] * firing->clatter, rate);
    }
    hiss_set(&pistons->flow, 350 + 0.15 * firing->rpm, 0.8, lerp(0.06, 0.24, firing->load), rate);
    ramp_set(&pistons->level, firing->level * smoothstep(100, 450, firing->rpm));
}

void pistons_render(Pistons *pistons, const Firing *firing, const Bar *bar, double out[BLOCK])
{
    const double rate = bar->rate;
    const double unrest = 1.0 + 0.002 * wander_next(&pistons->unrest, 0.08, rate, bar->noise);
    const double frequency = clamp(firing->rpm * firing->cylinders / 120 * unrest, 1.0, rate / 8);
    const double turns = frequency / rate;
    const double loss = lag_share(1e-4, rate);
    const double trip = 2.0 * firing->pipe / EXHAUST_SOUND_SPEED * rate;
    const unsigned delays[] = {(unsigned)trip, (unsigned)(trip * SECOND_PIPE)};
    tune(pistons, firing, frequency, rate);
    for (int i = 0; i < BLOCK; i++, pistons->at++) {
        for (int side = 0; side < 2; side++) {
            pistons->banks[side].charge += pistons->late[side];
            pistons->late[side] = 0.0;
        }
        if (phase_advance(&pistons->phase, turns)) {
            fire(pistons, firing, pistons->phase / turns, 1.0 / turns, bar->noise);
        }
        double exhaust = 0.0;
        for (int side = 0; side < 2; side++) {
            exhaust += pipe_next(&pistons->pipes[side], pistons->at, delays[side], loss,
                                 burst_next(&pistons->banks[side]) - 0.5);
        }
        /* The firing frequency goes round the pipes, so that no speed falls into a dip. */
        exhaust -= filter_band(&pistons->notch, exhaust);
        pistons->breath += 4.0 * turns * (pistons->strength - pistons->breath);
        const double breath = sine(pistons->phase);
        double clatter = 0.0;
        for (int mode = 0; mode < 3; mode++) {
            clatter += hiss_next(&pistons->clatter[mode], bar->noise);
        }
        const double flow = hiss_next(&pistons->flow, bar->noise) * (1.0 + 0.8 * breath);
        out[i] =
            ramp_next(&pistons->level) *
            (pistons->breath * breath + filter_next(&pistons->muffler, OVERTONES * exhaust + flow) +
             burst_next(&pistons->combustion) * clatter);
    }
}
