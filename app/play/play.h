/* The window: play_open, play_frame until `over`, play_close. */
#pragma once

#include "audio/speaker.h"
#include "cli/shots.h"
#include "play/history.h"
#include "play/performance.h"
#include "play/seat.h"

/* Starts as `{0}`, and stays where it is. */
typedef struct Play {
    Session session;
    Controls controls;
    Seat seat;
    History history;
    Performance performance;
    Shots shots;
    Speaker speaker;
    bool has_gamepads; /* Whether SDL's subsystem has started. */

    bool over;
    bool attended; /* Someone has touched a control, so the scenario's end doesn't close it. */
    bool paused;
    bool helping;
    bool wants_screenshot;
    bool ended;     /* as of the last frame */
    Error failure;  /* What stopped the world, until a rewind or a reset revives it. */
    Error recorded; /* An output's failure inside a step. */

    char notice[NOTICE_SIZE]; /* A new one, which the next frame moves to `shown`. */
    char shown[NOTICE_SIZE];
    double shown_for; /* s */
} Play;

/* Whether or not it succeeds, `play_close` must follow. */
Status play_open(Play *play, const Arguments *arguments, Error *error);

/* Takes the events, advances by `elapsed` seconds, and draws. */
Status play_frame(Play *play, double elapsed, Error *error);

/* Returns `status`, or else the first failure of its own. */
Status play_close(Play *play, Status status, Error *error);

/* Does what a key or a button asks for. What cannot be done becomes a notice. */
void play_grant(Play *play, Wish wish);

/* Shows a failure that the window outlives, and prints it. */
void play_complain(Play *play, const Error *error);
