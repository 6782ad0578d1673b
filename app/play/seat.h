/* The person at the controls, in one vehicle or boat at a time. */
#pragma once

#include "cli/session.h"
#include "play/controls.h"

enum { NOTICE_SIZE = 128 };

typedef struct Seat {
    Session *session;
    int index;        /* among the vehicles and then the boats */
    const char *name; /* NULL in a world with neither */
    bool has_wheel;
    char *notice; /* NOTICE_SIZE bytes, in which it says what it did */
} Seat;

Seat seat_take_first(Session *session, char *notice);

/* Any touch of the controls takes the wheel. */
Status seat_drive(Seat *seat, const Demand *demand, double elapsed, Error *error);

/* Directs the camera to chase what is driven, whatever a scene has chosen. */
Status seat_aim_camera(const Seat *seat, Error *error);

/* Those from WISH_HAND_OVER to WISH_NEXT_SEAT. */
Status seat_grant(Seat *seat, Wish wish, Error *error);
