#include "record/storyboard.h"

#include "base/vec.h"
#include "cli/loading.h"
#include "cli/progress.h"
#include "cli/studio.h"

#include <stdlib.h>
#include <strand/save.h>

enum { LONGEST_SIDE = 480 /* pixels */, MOST_STRIPS = 200 };

/* s inside a scene's ends, where the camera is surely the scene's own. */
static const double MARGIN = 0.3;

Status storyboard_open(Session *session, bool all_moments, Error *error)
{
    TRY(studio_open_renderer(session, error));
    if (!session->storyboard && !(session->storyboard = calloc(1, sizeof(Storyboard)))) {
        return NO_MEMORY(error);
    }
    Storyboard *board = session->storyboard;
    const Studio *studio = session->studio;
    const int side = studio->width > studio->height ? studio->width : studio->height;
    board->reduction = (side + LONGEST_SIDE - 1) / LONGEST_SIDE;
    board->width = (studio->width + board->reduction - 1) / board->reduction;
    board->height = (studio->height + board->reduction - 1) / board->reduction;
    board->all_moments |= all_moments;
    return STRAND_OK;
}

static Status copy_state(const Session *session, strand_scenario *scout, Error *error)
{
    strand_save *save = NULL;
    TRY(strand_world_save(session->world, &save, error));
    const Status status = strand_world_restore(strand_scenario_world(scout), save, error);
    strand_save_destroy(save);
    TRY(status);
    return argument_text(session->arguments, "duration")
               ? strand_scenario_set_duration(scout, strand_scenario_duration(session->scenario),
                                              error)
               : STRAND_OK;
}

/* A world that fails here fails again in the run itself, which then reports it. */
static Status scout_ahead(const Session *session, strand_scenario *scout, Timeline *timeline,
                          Error *error)
{
    strand_world *world = strand_scenario_world(scout);
    TRY(copy_state(session, scout, error));
    TRY(timeline_begin(timeline, scout, error));
    Progress progress = progress_start(timeline->start);
    progress.on = progress.on && !argument_text(session->arguments, "quiet");
    Status status = STRAND_OK;
    while (status == STRAND_OK && !strand_scenario_ended(scout) && !session_is_interrupted() &&
           strand_world_step(world, 1, NULL) == STRAND_OK) {
        status = timeline_follow(timeline, scout, error);
        progress_show(&progress, timeline->end, strand_scenario_duration(scout),
                      "timing the scenes");
    }
    progress_clear(&progress);
    return status;
}

static Status add_strip(Storyboard *board, const Take *take, double step, Error *error)
{
    for (size_t i = 0; i < board->strips.count; i++) {
        if (board->strips.items[i].take.scene == take->scene) {
            return STRAND_OK;
        }
    }
    if (board->strips.count == MOST_STRIPS) {
        (void)fprintf(stderr, "warning: %s gets no pictures, since %d scenes have them\n",
                      take->name, MOST_STRIPS);
        return STRAND_OK;
    }
    const double margin = lesser(MARGIN, (take->end - take->start) / 10);
    const double times[] = {take->start + margin, (take->start + take->end) / 2,
                            take->end - margin};
    Strip strip = {.take = *take};
    for (int i = 0; i < MOMENT_COUNT; i++) {
        const bool wanted = board->all_moments || i == MOMENT_MIDDLE || take->scene < 0;
        strip.stills[i].step = wanted ? llround(times[i] / step) : -1;
    }
    return ARRAY_PUSH(board->strips, strip) ? STRAND_OK : NO_MEMORY(error);
}

static Status plan(Session *session, Error *error)
{
    Storyboard *board = session->storyboard;
    strand_scenario *scout = NULL;
    Timeline timeline = {0};
    Status status = load_scenario(session->arguments, NULL, &scout, error);
    if (status == STRAND_OK) {
        status = scout_ahead(session, scout, &timeline, error);
    }
    strand_scenario_destroy(scout);
    for (size_t i = 0; status == STRAND_OK && i < timeline.takes.count; i++) {
        status = add_strip(board, &timeline.takes.items[i], session->step, error);
    }
    free(timeline.takes.items);
    TRY(status);
    const Take whole = {
        .name = "the run", .scene = -1, .start = timeline.start, .end = timeline.end};
    return board->strips.count == 0 ? add_strip(board, &whole, session->step, error) : STRAND_OK;
}

/* The mean of the frame's pixels under one of the still's. */
static uint8_t mean_under(const Storyboard *board, int x, int y, int color)
{
    const Picture *frame = &board->frame;
    const int n = board->reduction;
    int sum = 0;
    for (int i = 0; i < n * n; i++) {
        const size_t column = (size_t)lesser(x * n + i % n, frame->width - 1);
        const int down = y * n + i / n;
        const size_t row = (size_t)lesser(down, frame->height - 1);
        sum += frame->pixels[(row * (size_t)frame->width + column) * 4 + (size_t)color];
    }
    return (uint8_t)(n > 1 ? sum / (n * n) : sum);
}

static Status reduce(const Storyboard *board, Picture *still, Error *error)
{
    TRY(picture_resize(still, board->width, board->height, error));
    for (int i = 0; i < board->width * board->height * 4; i++) {
        still->pixels[i] = mean_under(board, i / 4 % board->width, i / 4 / board->width, i % 4);
    }
    return STRAND_OK;
}

Status storyboard_follow(Session *session, Error *error)
{
    Storyboard *board = session->storyboard;
    if (!board->planned) {
        board->planned = true;
        TRY(plan(session, error));
    }
    const int64_t now = strand_world_steps(session->world);
    bool drawn = false;
    for (size_t i = 0; i < board->strips.count * MOMENT_COUNT; i++) {
        Still *still = &board->strips.items[i / MOMENT_COUNT].stills[i % MOMENT_COUNT];
        if (still->step == now && !still->picture.pixels) {
            TRY(drawn ? STRAND_OK : studio_take_picture(session->studio, &board->frame, error));
            TRY(reduce(board, &still->picture, error));
            drawn = true;
        }
    }
    return STRAND_OK;
}

void storyboard_destroy(Storyboard *board)
{
    if (!board) {
        return;
    }
    for (size_t i = 0; i < board->strips.count * MOMENT_COUNT; i++) {
        picture_free(&board->strips.items[i / MOMENT_COUNT].stills[i % MOMENT_COUNT].picture);
    }
    picture_free(&board->frame);
    free(board->strips.items);
    free(board);
}
