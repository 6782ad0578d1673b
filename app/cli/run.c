/* strand run */
#include "cli/commands.h"
#include "cli/loading.h"
#include "cli/pipe.h"
#include "cli/progress.h"
#include "cli/studio.h"
#include "cli/summary.h"

#include <string.h>

static const Option run_options[] = {
    {"wav", "OUT.wav", "Record the sound, as the camera hears it. It needs no graphics.", false},
    {"video", "OUT.mp4", "Record a film with sound, through ffmpeg.", false},
    {"fps", "N", "The film's frames in a simulated second (30).", false},
    {"contact-sheet", "OUT.png", "Write one picture with each scene's start, middle and end.",
     false},
    {"report", "OUT.html",
     "Write one page with expectations, scenes, a map, plots of the --channels and pictures.",
     false},
    {"no-pictures", NULL, "Leave them out of the report, which then costs next to nothing.", false},
    {"pipe", NULL,
     "Lockstep: each line in, such as {\"steps\": 10, \"set\": {\"car.throttle\": 0.5}}, gets one "
     "line out, with time and the --channels, or error.",
     false},
    {"quiet", NULL, "Show no progress and no summary.", false},
    {0},
};

static Status run_to_the_end(Session *session, Error *error)
{
    strand_scenario *scenario = session->scenario;
    Progress progress = progress_start(strand_world_time(session->world));
    progress.on = progress.on && !argument_text(session->arguments, "quiet");
    Status status = STRAND_OK;
    while (status == STRAND_OK && !strand_scenario_ended(scenario) && !session_is_interrupted()) {
        status = session_step(session, error);
        if (progress.on) {
            progress_show(&progress, strand_world_time(session->world),
                          strand_scenario_duration(scenario),
                          strand_scenario_current_scene(scenario));
        }
    }
    progress_clear(&progress);
    return status;
}

static Status check_options(const Session *session, Error *error)
{
    const Arguments *arguments = session->arguments;
    TRY(studio_check_options(arguments, error));
    const bool heard_only = argument_text(arguments, "wav") && !session->studio->renderer &&
                            !argument_text(arguments, "report");
    for (const Option *option = studio_options; option->name; option++) {
        const bool used =
            heard_only ? strcmp(option->name, "camera") == 0 : session->studio != NULL;
        if (!used && argument_text(arguments, option->name)) {
            return BAD_INPUT(error, "--%s: does nothing without pictures; add --shots DIR",
                             option->name);
        }
    }
    if (!strand_scenario_can_end(session->scenario) && !argument_text(arguments, "duration") &&
        !argument_text(arguments, "pipe")) {
        return BAD_INPUT(error,
                         "%s: would never end; give it a `duration` or a scene with finish(), or "
                         "add --duration S",
                         arguments->operand);
    }
    return STRAND_OK;
}

static Status run_session(Session *session, const Arguments *arguments, Error *error)
{
    TRY(session_open(session, arguments, false, error));
    TRY(check_options(session, error));
    TRY(session_begin(session, error));
    const Status status = argument_text(arguments, "pipe") ? pipe_serve(session, error)
                                                           : run_to_the_end(session, error);
    session_conclude(session);
    if (!argument_text(arguments, "quiet")) {
        summary_print(session);
    }
    TRY(status);
    if (session_is_interrupted()) {
        return FAIL(error, STRAND_RUN_FAILED,
                    "interrupted at %g s; the outputs are whole up to then",
                    strand_world_time(session->world));
    }
    return strand_scenario_verdict(session->scenario, error);
}

static Status run(const Arguments *arguments, Error *error)
{
    Session session;
    const Status status = run_session(&session, arguments, error);
    return session_close(&session, status, error);
}

const Command run_command = {
    .name = "run",
    .operand = "FILE",
    .summary = "Run a scenario without a window, as fast as it can.",
    .options = (const Option *const[]){scenario_options, session_options, studio_options,
                                       run_options, NULL},
    .run = run,
};
