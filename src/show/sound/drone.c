/* Four rotors of two blades each. */
#include "show/sound/splash.h"

#include <string.h>

enum { ROTORS = 4, BLADES = 2, POLES = 14, HARMONICS = 20 };
enum { IN_RPM, IN_THRUST };
enum { RPM = 0, LOUDNESS = ROTORS };

/* No two propellers need quite the same speed for a thrust. So they beat even in a still hover. */
static const double MISMATCH[ROTORS] = {1.0, 1.011, 0.993, 0.982};
static const double USUAL_THRUST = 5; /* N */

typedef struct Rotor {
    double phase; /* of the shaft */
    Ramp level;
    Tone motor;
    Wander speed, gust;
} Rotor;

typedef struct Drone {
    Rotor rotors[ROTORS];
    Hiss vortices, wake;
    Knock feet;
    Splash splash;
} Drone;

static void sense(Reading *reading, double values[CUE_VALUES])
{
    for (int i = 0; i < ROTORS; i++) {
        const double *rotor = reading->members[i];
        values[RPM + i] = clamp(rotor[IN_RPM], 0, 40000);
        values[LOUDNESS + i] = pow(clamp(rotor[IN_THRUST] / USUAL_THRUST, 0, 4), 0.6);
    }
}

static void hear(const strand_event *event, Cue *cue)
{
    if (strcmp(event->type, "touchdown") == 0) {
        cue_hit(cue, strcmp(event->cause, "water") == 0 ? HIT_SPLASH : HIT_KNOCK,
                0.15 + event->value / 6);
    }
}

/* A passing blade is a sharp pulse, so its harmonics fall slowly. `swish` gathers how near the
 * blades are to passing. */
static void add_rotor(Rotor *rotor, double rpm, double loudness, const Bar *bar, double out[BLOCK],
                      double swish[BLOCK])
{
    const double rate = bar->rate;
    const double shaft = rpm / 60 * (1 + 0.003 * wander_next(&rotor->speed, 0.2, rate, bar->noise));
    const double gust = exp(0.12 * wander_next(&rotor->gust, 0.05, rate, bar->noise));
    const double turns = shaft / rate;
    double shares[HARMONICS];
    for (int n = 1; n <= HARMONICS; n++) {
        shares[n - 1] = 2.2 / (1.2 + n) * (1.0 - smoothstep(0.4 * HARMONICS, HARMONICS + 1, n)) *
                        (1.0 - smoothstep(0.3, 0.4, n * BLADES * turns));
    }
    ramp_set(&rotor->level, 0.028 * loudness * gust);
    tone_set(&rotor->motor, 3 * POLES * shaft, 0.002 * loudness, rate);
    for (int i = 0; i < BLOCK; i++) {
        phase_advance(&rotor->phase, turns);
        /* Clenshaw's recurrence sums the sines. */
        const double cosine = sine(BLADES * rotor->phase + 0.25);
        double next = 0.0;
        double after = 0.0;
        for (int n = HARMONICS - 1; n >= 0; n--) {
            const double term = (shares[n] - after) + 2.0 * cosine * next;
            after = next;
            next = term;
        }
        const double imbalance = 0.12 * sine(rotor->phase) + 0.08 * sine(3 * rotor->phase);
        out[i] += ramp_next(&rotor->level) * (next * sine(BLADES * rotor->phase) + imbalance) +
                  tone_next(&rotor->motor);
        swish[i] += (1.0 + cosine) / ROTORS;
    }
}

static void render(void *state, const Bar *bar, double out[BLOCK])
{
    Drone *drone = state;
    double swish[BLOCK] = {0};
    double loudness = 0.0;
    for (int n = 0; n < ROTORS; n++) {
        add_rotor(&drone->rotors[n], bar->values[RPM + n] * MISMATCH[n], bar->values[LOUDNESS + n],
                  bar, out, swish);
        loudness += bar->values[LOUDNESS + n] / ROTORS;
    }
    for (const Hit *hit = bar->hits; hit < bar->hits + bar->hit_count; hit++) {
        drone->feet.burst.charge += hit->kind == HIT_KNOCK ? 0.25 * hit->strength : 0.0;
    }
    knock_set(&drone->feet, 420, 2, 0.02, bar->rate);
    hiss_set(&drone->vortices, 2500 + 1500 * loudness, 0.8, 0.016 * loudness, bar->rate);
    hiss_set(&drone->wake, 500, 0.6, 0.008 * loudness, bar->rate);
    for (int i = 0; i < BLOCK; i++) {
        out[i] += swish[i] * hiss_next(&drone->vortices, bar->noise) +
                  hiss_next(&drone->wake, bar->noise) + knock_next(&drone->feet, bar->noise);
    }
    splash_add(&drone->splash, 0.0, bar, out);
}

const VoiceType drone_voice = {.voice = STRAND_VOICE_DRONE,
                               .kind = "drone",
                               .member = "rotor",
                               .member_channels = {"rpm", "thrust"},
                               .reach = 4,
                               .height = 0.2,
                               .size = sizeof(Drone),
                               .sense = sense,
                               .hear = hear,
                               .render = render};
