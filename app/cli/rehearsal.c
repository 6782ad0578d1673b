#include "cli/rehearsal.h"

#include "base/file.h"
#include "base/random.h"
#include "base/text.h"
#include "cli/output.h"
#include "cli/progress.h"

#include <dirent.h>
#include <dlfcn.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <strand/save.h>
#include <string.h>
#include <sys/stat.h>

#define SAVE_ENDING ".scene"

/* Empty if there is to be no cache. */
static void cache_folder(char folder[PATH_SIZE])
{
    const char *own = getenv("STRAND_CACHE");
    const char *common = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    folder[0] = '\0';
    if (own) {
        text_format(folder, PATH_SIZE, "%s", own);
    } else if (common && *common) {
        text_format(folder, PATH_SIZE, "%s/strand", common);
    } else if (home && *home) {
        text_format(folder, PATH_SIZE, "%s/.cache/strand", home);
    }
}

/* Another build may get to the scene in another state. The version's text lies in the library. */
static bool hash_build(uint64_t *hash)
{
    Dl_info library;
    struct stat file;
    if (!dladdr(strand_version(), &library) || stat(library.dli_fname, &file) != 0) {
        return false;
    }
    const int64_t facts[] = {file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec};
    *hash = hash_bytes(*hash, facts, sizeof facts);
    return true;
}

static bool cache_path(const Session *session, const char *scene, char path[PATH_SIZE])
{
    uint64_t key = hash_bytes(strand_scenario_fingerprint(session->scenario), scene, strlen(scene));
    cache_folder(path);
    return path[0] && hash_build(&key) &&
           text_append(path, PATH_SIZE, "/%016" PRIx64 SAVE_ENDING, key);
}

/* Removes the oldest saved scene if there are too many. One is added at a time. */
static void trim_cache(const char *folder)
{
    enum { MOST_SAVES = 32 };
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    char oldest[PATH_SIZE] = "";
    time_t earliest = 0;
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        char path[PATH_SIZE];
        struct stat file;
        if (text_ends_with(entry->d_name, SAVE_ENDING) && path_join(folder, entry->d_name, path) &&
            stat(path, &file) == 0 && (count++ == 0 || file.st_mtime < earliest)) {
            earliest = file.st_mtime;
            memcpy(oldest, path, sizeof oldest);
        }
    }
    (void)closedir(listing);
    if (count >= MOST_SAVES) {
        (void)remove(oldest);
    }
}

static void store(Session *session, const char *path)
{
    char folder[PATH_SIZE];
    path_folder(path, folder);
    trim_cache(folder);
    Error error;
    if (output_make_folder(folder, &error) != STRAND_OK ||
        session_save(session, path, &error) != STRAND_OK) {
        (void)fprintf(stderr, "warning: the scene is not kept for next time: %s\n", error.message);
    }
}

static bool fetch(const Session *session, const char *path)
{
    strand_save *save = NULL;
    const bool valid = strand_save_read(path, &save, NULL) == STRAND_OK &&
                       strand_save_time(save) < strand_scenario_duration(session->scenario) &&
                       strand_world_restore(session->world, save, NULL) == STRAND_OK;
    strand_save_destroy(save);
    return valid;
}

/* Steps until the scene has begun, with `recent` a save from not long before. */
static Status run_into(Session *session, int32_t scene, strand_save **recent, Progress *progress,
                       Error *error)
{
    enum { STEPS_BETWEEN_SAVES = 1000 };
    strand_scenario *scenario = session->scenario;
    const int32_t runs = strand_scenario_scene(scenario, scene)->runs;
    char label[2 * STRAND_NAME_SIZE];
    text_format(label, sizeof label, "on the way to %s",
                strand_scenario_scene(scenario, scene)->name);
    for (int64_t i = 0; strand_scenario_scene(scenario, scene)->runs == runs; i++) {
        const double time = strand_world_time(session->world);
        if (session_is_interrupted() || strand_scenario_ended(scenario)) {
            return FAIL(error, STRAND_RUN_FAILED, "--scene: %s at %g s, %s",
                        session_is_interrupted() ? "interrupted" : "the scenario ended", time,
                        label);
        }
        if (i % STEPS_BETWEEN_SAVES == 0) {
            strand_save_destroy(*recent);
            *recent = NULL;
            TRY(strand_world_save(session->world, recent, error));
        }
        TRY(strand_world_step(session->world, 1, error));
        TRY(session_observe_unseen(session, error));
        progress_show(progress, time, INFINITY, label);
    }
    return STRAND_OK;
}

static Status run_up_to(Session *session, int32_t scene, Error *error)
{
    strand_world *world = session->world;
    strand_save *recent = NULL;
    Progress progress = progress_start(strand_world_time(world));
    Status status = run_into(session, scene, &recent, &progress, error);
    progress_clear(&progress);
    const int64_t goal = strand_world_steps(world) - 1;
    if (status == STRAND_OK) {
        status = strand_world_restore(world, recent, error);
    }
    strand_save_destroy(recent);
    TRY(status);
    return strand_world_step(world, goal - strand_world_steps(world), error);
}

Status rehearse_until(Session *session, const char *scene, Error *error)
{
    int32_t index = 0;
    TRY(strand_scenario_find_scene(session->scenario, scene, &index, error));
    if (strand_scenario_scene(session->scenario, index)->phase == STRAND_SCENE_OVER) {
        return BAD_INPUT(error, "--scene: \"%s\" is over in the world that --load gives", scene);
    }
    char path[PATH_SIZE];
    const bool cached =
        !argument_text(session->arguments, "load") && cache_path(session, scene, path);
    if (cached && !session_records_unseen(session) && fetch(session, path)) {
        (void)fprintf(stderr, "%s begins at %g s, from a saved world\n", scene,
                      strand_world_time(session->world));
        return STRAND_OK;
    }
    TRY(run_up_to(session, index, error));
    (void)fprintf(stderr, "%s begins at %g s\n", scene, strand_world_time(session->world));
    if (cached) {
        store(session, path);
    }
    return STRAND_OK;
}
