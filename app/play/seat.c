#include "play/seat.h"

#include "base/text.h"
#include "base/vec.h"

#include <strand/assists.h>
#include <strand/show.h>

/* How keys move the controls, in their whole travel per second. */
static const double STEERING_RATE = 1.6;
static const double CENTRING_RATE = 3.0;
static const double PEDAL_RATE = 3.0;
static const double RELEASE_RATE = 8.0;

/* m/s at which a key steers half as far as at rest, so that a tap at speed doesn't roll the car. */
static const double HALF_LOCK_SPEED = 11.0;

static int count_vehicles(const strand_world *world)
{
    int count = 0;
    while (strand_world_list(world, "vehicle", count, NULL)) {
        count++;
    }
    return count;
}

static const char *thing_at(const strand_world *world, int index)
{
    const int vehicles = count_vehicles(world);
    return index < vehicles ? strand_world_list(world, "vehicle", index, NULL)
                            : strand_world_list(world, "boat", index - vehicles, NULL);
}

Seat seat_take_first(Session *session, char *notice)
{
    return (Seat){.session = session, .name = thing_at(session->world, 0), .notice = notice};
}

/* -1 if the thing has no such channel. */
static strand_channel own_channel(const Seat *seat, const char *quantity)
{
    return session_channel(seat->session, seat->name, quantity);
}

static double own_value(const Seat *seat, const char *quantity)
{
    return strand_channel_value(seat->session->world, own_channel(seat, quantity));
}

/* `outward` and `back` are the most that it may move away from 0 and towards it. */
static Status move_control(Seat *seat, const char *quantity, double goal, double outward,
                           double back, Error *error)
{
    const double present = own_value(seat, quantity);
    const double next = approach(present, goal, (goal - present) * present < 0 ? back : outward);
    return next == present ? STRAND_OK
                           : session_set(seat->session, own_channel(seat, quantity), next, error);
}

static Status move_controls(Seat *seat, const Demand *demand, double elapsed, Error *error)
{
    const double at_once = 10; /* s: enough for any travel */
    const double time = demand->by_keys ? elapsed : at_once;
    const bool is_boat = own_channel(seat, "brake") < 0;
    const double lock = demand->by_keys && !is_boat
                            ? 1 / (1 + square(own_value(seat, "speed") / HALF_LOCK_SPEED))
                            : 1;
    TRY(move_control(seat, "steering", demand->steering * lock, STEERING_RATE * time,
                     CENTRING_RATE * time, error));
    if (!is_boat) {
        TRY(move_control(seat, "brake", demand->brake, PEDAL_RATE * time, RELEASE_RATE * time,
                         error));
    }
    return move_control(seat, "throttle", demand->throttle - (is_boat ? demand->brake : 0),
                        PEDAL_RATE * time, RELEASE_RATE * time, error);
}

static Status take_wheel(Seat *seat, Error *error)
{
    if (session_is_automatic(seat->session, seat->name)) {
        text_format(seat->notice, NOTICE_SIZE, "You have the wheel. Return hands it back");
    }
    seat->has_wheel = true;
    return session_hand_over(seat->session, seat->name, false, error);
}

Status seat_drive(Seat *seat, const Demand *demand, double elapsed, Error *error)
{
    if (!seat->name) {
        return STRAND_OK;
    }
    if (demand->steering != 0 || demand->throttle != 0 || demand->brake != 0) {
        TRY(take_wheel(seat, error));
    }
    /* A scene or a rewind may have given it away. */
    seat->has_wheel = seat->has_wheel && !session_is_automatic(seat->session, seat->name);
    return seat->has_wheel ? move_controls(seat, demand, elapsed, error) : STRAND_OK;
}

static Status hand_over(Seat *seat, Error *error)
{
    if (session_is_automatic(seat->session, seat->name)) {
        return take_wheel(seat, error);
    }
    text_format(seat->notice, NOTICE_SIZE,
                session_can_be_automatic(seat->session, seat->name) ? "%s drives by itself"
                                                                    : "%s has no autopilot",
                seat->name);
    return session_hand_over(seat->session, seat->name, true, error);
}

static Status move_selector(Seat *seat, Wish wish, Error *error)
{
    const strand_channel channel = own_channel(seat, "selector");
    if (channel < 0) {
        return STRAND_OK;
    }
    const strand_channel_info *info = strand_channel_describe(seat->session->world, channel);
    const double present = own_value(seat, "selector");
    double next = clamp(present + (wish == WISH_SELECTOR_UP ? -1 : 1), info->min, info->max);
    if (wish == WISH_REVERSE) {
        next = present == STRAND_SELECTOR_REVERSE ? STRAND_SELECTOR_DRIVE : STRAND_SELECTOR_REVERSE;
    }
    TRY(take_wheel(seat, error));
    text_format(seat->notice, NOTICE_SIZE, "Selector %s", info->labels[(int)next]);
    return session_set(seat->session, channel, next, error);
}

static Status toggle_locks(Seat *seat, Error *error)
{
    const strand_channel channel = own_channel(seat, "locks");
    if (channel < 0) {
        return STRAND_OK;
    }
    const bool lock = own_value(seat, "locks") == 0;
    text_format(seat->notice, NOTICE_SIZE, lock ? "Differentials locked" : "Differentials open");
    return session_set(seat->session, channel, lock, error);
}

Status seat_aim_camera(const Seat *seat, Error *error)
{
    Session *session = seat->session;
    const int boat = seat->index - count_vehicles(session->world);
    double kind = 0;
    TRY(strand_channel_label_value(session->world, session_channel(session, "camera", "subject"),
                                   boat < 0 ? "vehicle" : "boat", &kind, error));
    const struct {
        const char *name;
        double value;
    } inputs[] = {{"view", STRAND_VIEW_CHASE},
                  {"subject", kind},
                  {"subject_number", boat < 0 ? seat->index : boat},
                  {"distance", 0},
                  {"bearing_deg", 0},
                  {"height", 0},
                  {"fov_deg", 0}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        const strand_channel channel = session_channel(session, "camera", inputs[i].name);
        if (strand_channel_value(session->world, channel) != inputs[i].value) {
            TRY(session_set(session, channel, inputs[i].value, error));
        }
    }
    return STRAND_OK;
}

/* What is left behind drives on by itself, or else stops. */
static Status change_seats(Seat *seat, Error *error)
{
    strand_world *world = seat->session->world;
    const int next = thing_at(world, seat->index + 1) ? seat->index + 1 : 0;
    if (next == seat->index) {
        text_format(seat->notice, NOTICE_SIZE, "There is nothing else to drive");
        return STRAND_OK;
    }
    if (seat->has_wheel) {
        const Demand stop = {.brake = own_channel(seat, "brake") >= 0};
        TRY(move_controls(seat, &stop, 0, error));
        TRY(session_hand_over(seat->session, seat->name, true, error));
    }
    seat->index = next;
    seat->name = thing_at(world, next);
    seat->has_wheel = false;
    text_format(seat->notice, NOTICE_SIZE, "The controls now drive %s", seat->name);
    return seat_aim_camera(seat, error);
}

Status seat_grant(Seat *seat, Wish wish, Error *error)
{
    if (!seat->name) {
        text_format(seat->notice, NOTICE_SIZE, "There is nothing to drive");
        return STRAND_OK;
    }
    switch (wish) {
    case WISH_HAND_OVER:
        return hand_over(seat, error);
    case WISH_LOCKS:
        return toggle_locks(seat, error);
    case WISH_NEXT_SEAT:
        return change_seats(seat, error);
    default:
        return move_selector(seat, wish, error);
    }
}
