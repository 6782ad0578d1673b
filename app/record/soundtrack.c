#include "record/soundtrack.h"

#include "audio/speaker.h"
#include "base/vec.h"
#include "cli/studio.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    HEADER_SIZE = 44,
    FRAME_SIZE = 4,
    UPDATE_FRAMES = SOUNDTRACK_RATE / 100,
    FADE_FRAMES = SOUNDTRACK_RATE / 50, /* They are held back, so that the end can fade. */
};

/* A WAV file counts its bytes in 32 bits. That is 6 h 12 min. */
static const int64_t MOST_FRAMES = (UINT32_MAX - HEADER_SIZE) / FRAME_SIZE;

static uint8_t *put_number(uint8_t *at, uint32_t value, int size)
{
    for (int i = 0; i < size; i++) {
        *at++ = (uint8_t)(value >> (8U * (unsigned)i));
    }
    return at;
}

static uint8_t *put_chunk(uint8_t *at, const char *tags, uint32_t size)
{
    while (*tags) {
        *at++ = (uint8_t)*tags++;
    }
    return put_number(at, size, 4);
}

static void make_header(int64_t frames, uint8_t header[HEADER_SIZE])
{
    const uint32_t size = (uint32_t)(frames * FRAME_SIZE);
    uint8_t *at = put_chunk(header, "RIFF", size + HEADER_SIZE - 8);
    at = put_chunk(at, "WAVEfmt ", 16);
    at = put_number(at, 1, 2); /* integers */
    at = put_number(at, 2, 2); /* channels */
    at = put_number(at, SOUNDTRACK_RATE, 4);
    at = put_number(at, SOUNDTRACK_RATE * FRAME_SIZE, 4);
    at = put_number(at, FRAME_SIZE, 2);
    at = put_number(at, 16, 2); /* bits */
    put_chunk(at, "data", size);
}

/* The header always tells what is there, so the file is whole even if the program is killed. A
 * pipe keeps its first header, which promises all that the format can hold. */
static void update_header(const Soundtrack *track)
{
    uint8_t header[HEADER_SIZE];
    make_header(track->written, header);
    if (track->file.descriptor != STDOUT_FILENO) {
        (void)!pwrite(track->file.descriptor, header, sizeof header, 0);
    }
}

static Status give_up(Soundtrack *track, const char *why, Error *error)
{
    track->broken = true;
    if (track->file.descriptor != STDOUT_FILENO) {
        (void)!ftruncate(track->file.descriptor, HEADER_SIZE + track->written * FRAME_SIZE);
    }
    update_header(track);
    return FAIL(error, STRAND_IO_FAILED, "%s: cannot be written: %s", track->file.path, why);
}

static Status write_frames(Soundtrack *track, int64_t count, Error *error)
{
    uint8_t bytes[FRAME_SIZE * SOUNDTRACK_ROOM];
    if (track->written + count > MOST_FRAMES) {
        return give_up(track, "a WAV file holds 6 hours at most", error);
    }
    for (int64_t i = 0; i < 2 * count; i++) {
        put_number(bytes + 2 * i, (uint32_t)lround(track->pending[i] * (double)INT16_MAX), 2);
    }
    if (!output_write_all(track->file.descriptor, bytes, (size_t)count * FRAME_SIZE)) {
        return give_up(track, strerror(errno), error);
    }
    track->written += count;
    memmove(track->pending, track->pending + 2 * count,
            2 * (size_t)(track->mixed - track->written) * sizeof *track->pending);
    update_header(track);
    return STRAND_OK;
}

static int64_t frames_due(const Soundtrack *track, const Session *session)
{
    return llround(session_elapsed(session) * SOUNDTRACK_RATE) - track->mixed;
}

static Status mix(Soundtrack *track, int64_t frames, Error *error)
{
    while (frames > 0) {
        if (track->mixed - track->written == SOUNDTRACK_ROOM) {
            TRY(write_frames(track, SOUNDTRACK_ROOM - FADE_FRAMES, error));
        }
        const int64_t held = track->mixed - track->written;
        const int64_t count = frames < SOUNDTRACK_ROOM - held ? frames : SOUNDTRACK_ROOM - held;
        strand_sound_mix(track->sound, track->pending + 2 * held, (int32_t)count);
        track->mixed += count;
        frames -= count;
    }
    return STRAND_OK;
}

Status soundtrack_prepare(Soundtrack *track, Session *session, Error *error)
{
    const strand_sound_def def = {.size = sizeof def, .sample_rate = SOUNDTRACK_RATE};
    TRY(studio_open(session, error));
    return strand_sound_create(session->world, &def, &track->sound, error);
}

Status soundtrack_begin(Soundtrack *track, const char *path, Error *error)
{
    uint8_t header[HEADER_SIZE];
    make_header(MOST_FRAMES, header);
    TRY(output_open(&track->file, path, error));
    if (!output_write_all(track->file.descriptor, header, sizeof header)) {
        return give_up(track, strerror(errno), error);
    }
    update_header(track);
    return STRAND_OK;
}

Status soundtrack_follow(Soundtrack *track, Session *session, Error *error)
{
    const int64_t due = frames_due(track, session);
    if (due < UPDATE_FRAMES || track->broken) {
        return STRAND_OK;
    }
    TRY(studio_update(session->studio, error));
    TRY(listen_through_show(track->sound, session->studio->show, error));
    return mix(track, due, error);
}

Status soundtrack_end(Soundtrack *track, const Session *session, Error *error)
{
    if (!track->broken) {
        TRY(mix(track, frames_due(track, session), error));
        const int64_t held = track->mixed - track->written;
        for (int64_t i = 0; i < 2 * held; i++) {
            const int64_t left = held - 1 - i / 2;
            track->pending[i] *= (float)smoothstep(0, FADE_FRAMES, (double)left);
        }
        TRY(write_frames(track, held, error));
    }
    return output_close(&track->file, error);
}

void soundtrack_release(Soundtrack *track)
{
    (void)output_close(&track->file, NULL);
    strand_sound_destroy(track->sound);
}
