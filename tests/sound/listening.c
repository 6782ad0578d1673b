#include "listening.h"

#include <complex.h>

Tape tape_open(const char *scenario, int voice)
{
    Tape tape = {.scenario = scenario_of(scenario, NULL), .source = MIX};
    tape.world = strand_scenario_world(tape.scenario);
    assert_ok(strand_sound_create(tape.world, NULL, &tape.sound, &test_error));
    if (voice != MIX) {
        tape.source = strand_sound_find(tape.sound, voice, NULL);
        assert_that(tape.source >= 0);
    }
    return tape;
}

void tape_close(Tape *tape)
{
    strand_scenario_destroy(tape->scenario);
    strand_sound_destroy(tape->sound);
    free(tape->sides[0].items);
    free(tape->sides[1].items);
}

void tape_solo(Tape *tape, int voice)
{
    for (int i = 0; strand_voice_labels()[i]; i++) {
        assert_ok(strand_sound_set_gain(tape->sound, i, i == voice, &test_error));
    }
}

Clip tape_record(Tape *tape, double seconds)
{
    enum { UPDATES = 100, FRAMES = RATE / UPDATES };
    const size_t first = tape->sides[0].count;
    const int sides = tape->source == MIX ? 2 : 1;
    const int64_t steps = llround(1.0 / UPDATES / strand_world_settings(tape->world)->step);
    for (long update = 0; update < lround(seconds * UPDATES); update++) {
        float samples[2 * FRAMES];
        assert_ok(strand_world_step(tape->world, tape->paused ? 0 : steps, &test_error));
        assert_ok(strand_sound_update(tape->sound, tape->camera, &test_error));
        if (tape->source == MIX) {
            strand_sound_mix(tape->sound, samples, FRAMES);
        } else {
            strand_sound_voice(tape->sound, tape->source, samples, FRAMES);
        }
        for (int i = 0; i < sides * FRAMES; i++) {
            assert_that(isfinite(samples[i]) && ARRAY_PUSH(tape->sides[i % sides], samples[i]));
        }
    }
    return (Clip){tape->sides[0].items + first, tape->sides[0].count - first};
}

Clip tape_right(const Tape *tape, Clip left)
{
    return (Clip){tape->sides[1].items + (left.samples - tape->sides[0].items), left.count};
}

Clip clip_part(Clip clip, double from, double to)
{
    const size_t first = (size_t)lround(from * RATE);
    const size_t end = (size_t)lround(to * RATE);
    assert_that(first < end && end <= clip.count);
    return (Clip){clip.samples + first, end - first};
}

double clip_rms(Clip clip)
{
    double sum = 0;
    for (size_t i = 0; i < clip.count; i++) {
        sum += square(clip.samples[i]);
    }
    return sqrt(sum / (double)clip.count);
}

double clip_peak(Clip clip)
{
    double peak = 0;
    for (size_t i = 0; i < clip.count; i++) {
        peak = greater(peak, fabsf(clip.samples[i]));
    }
    return peak;
}

enum { BINS = 1 << 16 };

/* Of the clip's last 1.3 s at most, under a Hann window. The bins add up to the mean square. */
static const double *power_spectrum(Clip clip)
{
    static double complex bins[2][BINS];
    static double power[BINS / 2];
    const size_t count = clip.count < BINS ? clip.count : BINS;
    for (size_t i = 0; i < BINS; i++) {
        const double window = square(sin(PI * (double)i / (double)count));
        bins[0][i] = i < count ? window * clip.samples[clip.count - count + i] : 0.0;
    }
    /* Stockham's transform needs no reordering. */
    int side = 0;
    for (size_t half = BINS / 2, stride = 1; half > 0; half /= 2, stride *= 2, side = 1 - side) {
        for (size_t p = 0; p < half; p++) {
            const double complex turn = cexp(-I * PI * (double)p / (double)half);
            for (size_t q = 0; q < stride; q++) {
                const double complex a = bins[side][q + stride * p];
                const double complex b = bins[side][q + stride * (p + half)];
                bins[1 - side][q + stride * 2 * p] = a + b;
                bins[1 - side][q + stride * (2 * p + 1)] = (a - b) * turn;
            }
        }
    }
    for (size_t i = 0; i < BINS / 2; i++) {
        power[i] = 2 * creal(bins[side][i] * conj(bins[side][i])) / (0.375 * (double)count * BINS);
    }
    return power;
}

static int bin_of(double frequency)
{
    return (int)clamp(frequency * BINS / RATE, 1, 0.5 * BINS - 2);
}

double strongest_line(Clip clip, double from, double to)
{
    const double *power = power_spectrum(clip);
    int best = bin_of(from);
    for (int i = best; i <= bin_of(to); i++) {
        best = power[i] > power[best] ? i : best;
    }
    const double below = log(power[best - 1] / power[best]);
    const double above = log(power[best + 1] / power[best]);
    return (best + 0.5 * (below - above) / (below + above)) * RATE / BINS;
}

double band_rms(Clip clip, double from, double to)
{
    const double *power = power_spectrum(clip);
    double sum = 0;
    for (int i = bin_of(from); i <= bin_of(to); i++) {
        sum += power[i];
    }
    return sqrt(sum);
}

/* The sixth difference, squared. It keeps little but what lies above all voices. */
static double bend(Clip clip, size_t at)
{
    const float *x = clip.samples + at;
    return square(20.0 * x[3] - 15.0 * ((double)x[2] + x[4]) + 6.0 * ((double)x[1] + x[5]) - x[0] -
                  x[6]);
}

double sharpest_click(Clip clip)
{
    enum { SPAN = RATE / 250, GAP = 6 };
    const double quietest = 1e-3; /* the bend of a jump by three steps of 16 bits */
    double before = 0;
    double after = 0;
    for (size_t i = 1; i <= SPAN; i++) {
        before += bend(clip, i);
        after += bend(clip, i + SPAN + 2 * GAP + 1);
    }
    double sharpest = 0;
    for (size_t at = SPAN + GAP + 1; at + SPAN + GAP + 8 < clip.count; at++) {
        const double usual = greater(greater(before, after) / SPAN, square(quietest / CLICK));
        sharpest = greater(sharpest, bend(clip, at) / usual);
        before += bend(clip, at - GAP) - bend(clip, at - GAP - SPAN);
        after += bend(clip, at + GAP + SPAN + 1) - bend(clip, at + GAP + 1);
    }
    return sqrt(sharpest);
}

strand_camera camera_at(double x, double y, double z)
{
    return (strand_camera){.pose = pose_of(vec3(x, y, z), quat_identity())};
}

void only_without_sanitizers(void)
{
    if (test_is_sanitized()) {
        skip();
    }
}
