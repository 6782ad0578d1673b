#include "scenario/replay.h"

#include "base/random.h"
#include "base/text.h"

#include <strand/extension.h>

/* Of a step: a row this near to a step's time lies on it. */
#define ROW_SNAP 1e-4

/* So that a replay reads like the recorded run from its first moment. */
static Status engage_as_logged(strand_world *world, const Track *track, Error *error)
{
    const DriverLog *log = &track->log;
    for (size_t i = 0; i < log->channels.count && log->times.items[0] <= 0; i++) {
        if (log->channels.items[i] == track->autopilot && !isnan(log->cells.items[i])) {
            TRY(strand_channel_set(world, track->autopilot, log->cells.items[i], error));
        }
    }
    return STRAND_OK;
}

static Status read_track(Loader *loader, Track *track, Error *error)
{
    const double late_start = 60; /* s */
    const char *vehicle = track->log.vehicle;
    const char *path = NULL;
    TRY(loader_path(loader, track->file, &path, error));
    track->file = NULL;
    TRY(driver_log_read(loader, path, &track->log, error));
    char name[2 * STRAND_NAME_SIZE];
    text_format(name, sizeof name, "%s.autopilot", vehicle ? vehicle : "");
    if (strand_channel_find(loader->world, name, &track->autopilot, NULL) != STRAND_OK) {
        track->autopilot = -1;
    }
    if (vehicle && track->log.times.items[0] > late_start) {
        loader_note(loader, true, NULL, "%s: begins at %g s; its first row is held until then",
                    path, track->log.times.items[0]);
    }
    return engage_as_logged(loader->world, track, error);
}

void replay_add(Replay *replay, const char *vehicle, const Value *file)
{
    Track *track = &replay->tracks[replay->count];
    replay->playing[replay->count++] = 1;
    text_format(track->vehicle, sizeof track->vehicle, "%s", vehicle ? vehicle : "");
    track->log.vehicle = vehicle ? track->vehicle : NULL;
    track->file = file;
}

static size_t rows_until(const DriverLog *log, double time)
{
    size_t low = 0;
    for (size_t high = log->times.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (log->times.items[middle] <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static const double *row_cells(const DriverLog *log, size_t row)
{
    return &log->cells.items[row * log->channels.count];
}

static bool autopilot_drives(const strand_world *world, const Track *track)
{
    return track->autopilot >= 0 && strand_channel_value(world, track->autopilot) > 0;
}

/* The selector comes last, since the same row may hand the wheel to the autopilot. */
static Status set_switches(strand_world *world, const Track *track, size_t row, Error *error)
{
    const DriverLog *log = &track->log;
    const double *cells = row_cells(log, row);
    for (size_t i = log->vehicle ? LOG_CONTROLS : 0; i < log->channels.count; i++) {
        if (!isnan(cells[i]) && i != log->selector) {
            TRY(strand_channel_set(world, log->channels.items[i], cells[i], error));
        }
    }
    if (log->selector == SIZE_MAX || isnan(cells[log->selector]) ||
        autopilot_drives(world, track)) {
        return STRAND_OK;
    }
    return strand_channel_set(world, log->channels.items[log->selector], cells[log->selector],
                              error);
}

/* `passed` rows lie at or before the present time. */
static Status set_controls(strand_world *world, const DriverLog *log, size_t passed, double snap,
                           Error *error)
{
    const size_t row = passed > 0 ? passed - 1 : 0;
    const double since = strand_world_time(world) - log->times.items[row];
    for (int i = 0; i < LOG_CONTROLS; i++) {
        double value = row_cells(log, row)[i];
        if (since > snap && passed < log->times.count) {
            const double next = row_cells(log, passed)[i];
            const double share = since / (log->times.items[passed] - log->times.items[row]);
            value =
                clamp(value + (next - value) * share, lesser(value, next), greater(value, next));
        }
        TRY(strand_channel_set(world, log->channels.items[i], value, error));
    }
    return STRAND_OK;
}

static Status play_track(strand_world *world, const Track *track, Error *error)
{
    const DriverLog *log = &track->log;
    const double step = strand_world_settings(world)->step;
    const double now = (double)strand_world_steps(world);
    const size_t passed = rows_until(log, (now + ROW_SNAP) * step);
    if (log->channels.count > (log->vehicle ? LOG_CONTROLS : 0)) {
        const size_t earlier = now > 0 ? rows_until(log, (now - 1 + ROW_SNAP) * step) : 0;
        for (size_t row = earlier; row < passed; row++) {
            TRY(set_switches(world, track, row, error));
        }
    }
    if (!log->vehicle || autopilot_drives(world, track)) {
        return STRAND_OK;
    }
    return set_controls(world, log, passed, ROW_SNAP * step, error);
}

static Status play_tracks(strand_world *world, void *user, Error *error)
{
    const Replay *replay = user;
    for (int i = 0; i < replay->count; i++) {
        if (replay->playing[i] != 0) {
            TRY(play_track(world, &replay->tracks[i], error));
        }
    }
    return STRAND_OK;
}

Status replay_attach(Loader *loader, Replay *replay, Error *error)
{
    if (replay->count == 0) {
        return STRAND_OK;
    }
    strand_extension_channel *channels =
        arena_take(&loader->kept->arena, (size_t)replay->count, sizeof *channels);
    if (!channels) {
        return NO_MEMORY(error);
    }
    size_t count = 0;
    for (int i = 0; i < replay->count; i++) {
        if (replay->tracks[i].log.vehicle) {
            channels[count++] = (strand_extension_channel){
                .name = replay->tracks[i].log.vehicle,
                .unit = "",
                .meaning = "1 while the vehicle's `inputs` file drives it; 0 takes the wheel",
                .offset = (size_t)i * sizeof(double),
                .input = true,
                .max = 1};
        }
    }
    const strand_extension_def def = {.size = sizeof def,
                                      .name = "inputs",
                                      .user = replay,
                                      .before_autopilots = play_tracks,
                                      .state = replay->playing,
                                      .state_size = (size_t)replay->count * sizeof(double),
                                      .channels = channels,
                                      .channel_count = count};
    TRY(strand_extension_add(loader->world, &def, error));
    for (int i = 0; i < replay->count; i++) {
        TRY(read_track(loader, &replay->tracks[i], error));
    }
    return STRAND_OK;
}

uint64_t replay_hash(const Replay *replay, uint64_t hash)
{
    for (int i = 0; i < replay->count; i++) {
        const DriverLog *log = &replay->tracks[i].log;
        hash = hash_bytes(hash, log->times.items, log->times.count * sizeof(double));
        hash = hash_bytes(hash, log->cells.items, log->cells.count * sizeof(double));
    }
    return hash;
}

double replay_length(const Replay *replay)
{
    double length = NAN;
    for (int i = 0; i < replay->count; i++) {
        const DriverLog *log = &replay->tracks[i].log;
        length = fmax(length, log->times.items[log->times.count - 1]);
    }
    return length;
}

void replay_release(Replay *replay)
{
    for (int i = 0; i < replay->count; i++) {
        driver_log_release(&replay->tracks[i].log);
    }
}
