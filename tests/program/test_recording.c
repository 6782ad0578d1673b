/* --wav, --video, --contact-sheet and --report, as a user runs them. */
#include "base/file.h"
#include "render/picture.h"
#include "support/check.h"
#include "support/places.h"
#include "support/program.h"

#include <glob.h>
#include <sys/stat.h>

#define ODD_NAME "<b>a&\"b\"</b>;#=$(x)'"
#define NO_GRAPHICS "SDL_EGL_LIBRARY=./missing"
#define TINY "--size", "64x48", "--quality", "low", "--no-hud", "--quiet"

/* The second scene is in the dark, and breaks an expectation if `strict` is set. */
static const char SCENARIO[] =
    "local p = parameters({ strict = false })\n"
    "return { duration = 1.25, vehicles = { { name = 'car', preset = 'generic_wishbones' } },\n"
    " scenes = { { name = 'day', actions = set('car.throttle', 1), ends = after(0.6) },\n"
    "  { name = [[" ODD_NAME "]], when = ended('day'),\n"
    "    actions = { set('sky.time_of_day', 19.2), wait(9) } },\n"
    "  { name = 'never', when = after(99) } },\n"
    " expect = { { always = below('car.speed', p.strict and 0.5 or 50), name = '<i>slow' } } }";

static const char *scenario(void)
{
    return scratch_text("drive.lua", SCENARIO);
}

static Bytes read_bytes(const char *name)
{
    Bytes bytes;
    assert_ok(file_read(scratch_path(name), 1U << 28U, &bytes, &test_error));
    return bytes;
}

/* Asserts that the header tells the truth, and returns the number of frames. */
static long wav_frames(const char *name)
{
    const Bytes wav = read_bytes(name);
    uint32_t sizes[2];
    memcpy(&sizes[0], wav.data + 4, 4);
    memcpy(&sizes[1], wav.data + 40, 4);
    assert_memory_equal(wav.data + 8, "WAVEfmt ", 8);
    free(wav.data);
    assert_int_equal(sizes[0], wav.size - 8);
    assert_int_equal(sizes[1], wav.size - 44);
    assert_int_equal(sizes[1] % 4, 0);
    return sizes[1] / 4;
}

static const char *tool(const char *name)
{
    static char path[PATH_SIZE];
    char folder[PATH_SIZE];
    assert_ok(strand_share_path("strand/tools/bin", folder, sizeof folder, &test_error));
    assert_that(path_join(folder, name, path));
    return path;
}

static const char *probe(const char *film, const char *streams, const char *entries)
{
    return assert_done(launch(&(Launch){.program = tool("ffprobe"),
                                        ARGUMENTS("-v", "error", "-select_streams", streams,
                                                  "-show_entries", entries, "-of",
                                                  "default=nw=1:nk=1", scratch_path(film))}))
        .out;
}

static double length_of(const char *film, const char *stream)
{
    return strtod(probe(film, stream, "stream=duration"), NULL);
}

/* dB: its sound's loudest sample, below full scale. */
static double peak_of(const char *film)
{
    const Outcome heard = assert_done(launch(&(Launch){
        .program = tool("ffmpeg"),
        ARGUMENTS("-i", scratch_path(film), "-vn", "-af", "volumedetect", "-f", "null", "-")}));
    assert_contains(heard.err, "max_volume:");
    return strtod(strstr(heard.err, "max_volume:") + strlen("max_volume:"), NULL);
}

static void assert_plays(const char *film)
{
    const Outcome played =
        launch(&(Launch){.program = tool("ffmpeg"),
                         ARGUMENTS("-v", "error", "-i", scratch_path(film), "-f", "null", "-")});
    assert_string_equal(assert_done(played).err, "");
    assert_between(length_of(film, "v"), 0.01, INFINITY);
}

static size_t count_files(const char *pattern)
{
    glob_t found = {0};
    (void)glob(scratch_path(pattern), 0, NULL, &found);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (const char *at = text; (at = strstr(at, part)); at++) {
        count++;
    }
    return count;
}

TEST(a_wav_file_needs_no_graphics_and_repeats_byte_for_byte)
{
    Bytes files[2];
    for (int i = 0; i < 2; i++) {
        assert_done(launch(&(Launch){ARGUMENTS("run", scenario(), "--wav", "a.wav"),
                                     .environment = {NO_GRAPHICS}}));
        assert_int_equal(wav_frames("a.wav"), 60000);
        files[i] = read_bytes("a.wav");
    }
    assert_memory_equal(files[0].data, files[1].data, files[0].size);
    int16_t samples[2 * 60000];
    memcpy(samples, files[0].data + 44, sizeof samples);
    double loudest = 0;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        loudest = greater(loudest, abs(samples[i]));
    }
    assert_between(loudest, 3000, 30000);
    assert_int_equal(samples[0] | samples[COUNT_OF(samples) - 1], 0);
    free(files[0].data);
    free(files[1].data);
}

TEST(a_wav_file_stays_whole_on_a_full_disk)
{
    assert_exit(
        launch(&(Launch){ARGUMENTS("run", scenario(), "--wav", "full.wav"), .file_limit = 150001}),
        1, "full.wav: cannot be written");
    assert_between((double)wav_frames("full.wav"), 20000, 37500);
}

TEST(what_cannot_be_recorded_is_refused_before_the_run)
{
    const char *file = scenario();
    assert_exit(launch(&(Launch){ARGUMENTS("run", file, "--video", "no.mp4", "--csv", "no.csv"),
                                 .environment = {"STRAND_FFMPEG=./missing"}}),
                2, "--video: needs ffmpeg");
    assert_exit(STRAND("run", file, "--video", "no/film.mp4"), 2, "there is no folder");
    assert_exit(STRAND("run", file, "--report", "no/page.html"), 2, "there is no folder");
    assert_exit(STRAND("run", file, "--video", "no.avi"), 2, "like film.mp4");
    assert_exit(STRAND("run", file, "--video", "no.mp4", "--size", "65x48"), 2, "as in 66x48");
    assert_exit(STRAND("run", file, "--video", "no.mp4", "--fps", "0"), 2, "from 1 to 240");
    assert_exit(STRAND("run", file, "--fps", "24"), 2, "without --video");
    assert_exit(STRAND("run", file, "--wav", "no.wav", "--size", "64x48"), 2, "without pictures");
    assert_exit(STRAND("run", file, "--contact-sheet", "no.png", "--pipe"), 2, "--record-inputs");
    assert_int_equal(count_files("no*"), 0);
}

static double brightness_at(const Picture *picture, int x, int y)
{
    return picture->pixels[((size_t)y * (size_t)picture->width + (size_t)x) * 4 + 2];
}

/* One run makes all three, since each run compiles every shader. */
TEST(film_sheet_and_report_show_the_same_scenes)
{
    static const char film[] = "-pipe:1 %d $(x).mp4";
    assert_done(STRAND("run", scenario(), "--video", film, "--fps", "8", "--contact-sheet",
                       "sheet.png", "--report", "page.html", TINY));
    assert_plays(film);
    assert_int_equal(count_files("-pipe*"), 1);
    assert_string_equal(probe(film, "v", "stream=codec_name,start_time,nb_frames"),
                        "h264\n0.000000\n10\n");
    assert_string_equal(probe(film, "a", "stream=codec_name,start_time"), "aac\n0.000000\n");
    assert_near(length_of(film, "v"), 1.25, 0.002);
    assert_near(length_of(film, "a"), 1.25, 0.002);
    assert_between(peak_of(film), -40, 0);
    assert_string_equal(probe(film, "a", "chapter_tags=title"), "day\n" ODD_NAME "\n");

    /* Two strips, one above the other, of which the second has a darker sky. */
    Picture sheet = {0};
    assert_ok(picture_read(scratch_path("sheet.png"), &sheet, &test_error));
    for (int moment = 0; moment < 3; moment++) {
        const int x = (2 * moment + 1) * sheet.width / 6;
        const double day = brightness_at(&sheet, x, 36);
        assert_between(day, 150, 255);
        assert_between(brightness_at(&sheet, x, 136), 0, 0.7 * day);
    }
    picture_free(&sheet);

    const char *page = scratch_read("page.html");
    assert_int_equal(count_of(page, "src=\"data:image/jpeg;base64,/9j/"), 2);
    assert_contains(page, "day <span>0.3 s</span>");
    assert_contains(page, "The run is done");
}

TEST(ctrl_c_leaves_a_film_with_its_sound)
{
    if (test_is_sanitized()) {
        skip();
    }
    const Outcome outcome =
        launch(&(Launch){ARGUMENTS("run", scenario(), "--video", "cut.mp4", "--fps", "2", "--wav",
                                   "cut.wav", "--events", "cut.jsonl", "--duration", "500", TINY),
                         .interrupt_at = "cut.jsonl"});
    assert_exit(outcome, 1, "interrupted");
    assert_plays("cut.mp4");
    assert_near(length_of("cut.mp4", "a"), (double)wav_frames("cut.wav") / 48000, 0.002);
    assert_near(length_of("cut.mp4", "v"), length_of("cut.mp4", "a"), 0.5);
    assert_int_equal(count_files("cut.mp4*"), 1);
}

/* The limit is on each file. The sound's meets it first, unless ffmpeg is given a lower one. */
TEST(a_full_disk_leaves_a_film_that_plays)
{
    if (test_is_sanitized()) {
        skip();
    }
    assert_exit(launch(&(Launch){ARGUMENTS("run", scenario(), "--video", "full.mp4", "--fps", "2",
                                           "--duration", "60", TINY),
                                 .file_limit = 400000}),
                1, "cannot be written");
    assert_plays("full.mp4");
    assert_between(length_of("full.mp4", "a"), 1.5, 2.1);

    char script[PATH_SIZE + 64];
    (void)snprintf(script, sizeof script, "#!/bin/sh\nulimit -f 8\nexec '%s' \"$@\"\n",
                   tool("ffmpeg"));
    assert_int_equal(chmod(scratch_text("cramped", script), S_IRWXU), 0);
    assert_exit(launch(&(Launch){ARGUMENTS("run", scenario(), "--video", "mute.mp4", "--fps", "2",
                                           "--duration", "12", TINY),
                                 .environment = {"STRAND_FFMPEG=./cramped"}}),
                1, "is left silent, with its sound in mute.mp4.");
    assert_plays("mute.mp4");
    assert_between(length_of("mute.mp4", "v"), 1, 11);
    assert_int_equal(count_files("mute.mp4.*.wav"), 1);
    assert_int_equal(count_files("mute.mp4*"), 2);
}

TEST(a_failed_run_gets_its_report_and_names_stay_text)
{
    const Outcome outcome =
        launch(&(Launch){ARGUMENTS("run", scenario(), "--set", "strict=true", "--report", "a.html"),
                         .environment = {NO_GRAPHICS}});
    assert_exit(outcome, 1, "the report gets no pictures");
    const char *page = scratch_read("a.html");
    assert_contains(page, "<b>The run failed.</b>");
    assert_contains(page, "<td class=\"broken\">broken</td><td>&#60;i&#62;slow</td>");
    assert_contains(page, "&#60;b&#62;a&#38;&#34;b&#34;&#60;/b&#62;;#=$(x)&#39;");
    assert_int_equal(count_of(page, "<b>a") + count_of(page, "<i>slow"), 0);
    assert_contains(page, "<i style=\"left:0.00%;width:48.00%\">");
    assert_contains(page, "never</td><td colspan=\"4\">did not begin");
    assert_contains(page, "<title>car</title></polyline>");
    assert_contains(page, ">speed (m/s)</text>");
    assert_contains(page, ">engine_rpm (rpm)</text>");
    assert_int_equal(count_of(page, "<svg"), count_of(page, "</svg>"));
    assert_int_equal(count_of(page, "href=\"") + count_of(page, "src=\""),
                     count_of(page, "=\"#expectations") * 5 + count_of(page, "=\"data:"));
    assert_int_equal(count_of(page, "<script"), 0);
    assert_string_equal(from_line(page, -1), "</html>\n");
}

TEST(a_long_plot_keeps_a_peak_of_one_step)
{
    const char *file = scratch_text(
        "gust.lua",
        "return { duration = 60, scenes = { { name = 'gust', when = after(7.013),"
        " actions = { set('wind.speed', 50), wait(0.002), set('wind.speed', 0) } } } }");
    assert_done(
        STRAND("run", file, "--report", "b.html", "--no-pictures", "--channels", "wind.speed"));
    const char *page = scratch_read("b.html");
    assert_int_equal(count_of(page, "<figure title="), 1);
    assert_contains(page, "text-anchor=\"end\">40</text>");
}

RUN_TESTS(CASE(a_wav_file_needs_no_graphics_and_repeats_byte_for_byte),
          CASE(a_wav_file_stays_whole_on_a_full_disk),
          CASE(what_cannot_be_recorded_is_refused_before_the_run),
          CASE(film_sheet_and_report_show_the_same_scenes),
          CASE(ctrl_c_leaves_a_film_with_its_sound), CASE(a_full_disk_leaves_a_film_that_plays),
          CASE(a_failed_run_gets_its_report_and_names_stay_text),
          CASE(a_long_plot_keeps_a_peak_of_one_step))
