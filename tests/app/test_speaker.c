/* The sound device, on SDL's driver that plays into a file. */
#include "audio/speaker.h"
#include "base/file.h"
#include "base/system.h"
#include "support/check.h"
#include "support/places.h"
#include "support/program.h"
#include "support/scenarios.h"

static const char SCENARIO[] = "return { vehicles = { { preset = 'generic_wishbones' } } }";

/* The driver writes in real time, and takes the stream's format. */
static bool is_sounding(const char *path)
{
    enum { TAIL = 4096, MORE = 65536 };
    const uint64_t before = system_entry(path).size;
    for (int i = 0; i < 3000 && system_entry(path).size < before + MORE; i++) {
        SDL_Delay(10);
    }
    static const char silence[TAIL];
    char tail[TAIL];
    FILE *file = file_open(path, "rb");
    assert_that(file && fseek(file, -TAIL, SEEK_END) == 0 && fread(tail, TAIL, 1, file) == 1);
    (void)fclose(file);
    return memcmp(tail, silence, TAIL) != 0;
}

TEST(the_device_plays_until_it_is_paused_or_muted)
{
    const char *path = scratch_path("played.raw");
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, "disk", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_AUDIO_DISK_OUTPUT_FILE, path);
    strand_scenario *scenario = scenario_of(SCENARIO, NULL);
    strand_show *show = NULL;
    Speaker speaker = {0};
    assert_ok(strand_show_create(strand_scenario_world(scenario), NULL, &show, &test_error));
    assert_ok(speaker_open(&speaker, strand_scenario_world(scenario), &test_error));
    assert_that(speaker.stream);
    for (int i = 0; i < 4; i++) {
        speaker.muted = i == 3;
        assert_ok(speaker_follow(&speaker, show, i == 1, &test_error));
        assert_int_equal(is_sounding(path), i % 2 == 0);
    }
    speaker_close(&speaker);
    SDL_Quit();
    strand_show_destroy(show);
    strand_scenario_destroy(scenario);
}

TEST(without_a_device_a_window_says_so_in_one_line_and_plays_on)
{
    const Outcome outcome =
        launch(&(Launch){ARGUMENTS("play", scratch_text("still.lua", "return { duration = 0.05 }"),
                                   "--size", "64x48", "--quality", "low", "--no-hud"),
                         .environment = {"SDL_VIDEO_DRIVER=offscreen", "SDL_AUDIO_DRIVER=none"}});
    assert_exit(outcome, 0, "warning: there is no sound device");
    assert_null(strstr(strstr(outcome.err, "sound device") + 1, "sound device"));
}

RUN_TESTS(CASE(the_device_plays_until_it_is_paused_or_muted),
          CASE(without_a_device_a_window_says_so_in_one_line_and_plays_on))
