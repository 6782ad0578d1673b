#include "scenario/action.h"

#include <strand/body.h>
#include <strand/drone.h>
#include <strand/event.h>
#include <strand/figure.h>
#include <strand/obstacle.h>

static const Action *ramp_action(const Programme *programme, size_t ramp)
{
    return &programme->actions.items[programme->ramps.items[ramp]];
}

static void stop_ramps(Programme *programme, strand_channel channel)
{
    for (size_t i = 0; i < programme->ramps.count; i++) {
        if (ramp_action(programme, i)->channel == channel) {
            programme->ramp_states[i].start = NONE;
        }
    }
}

bool ramps_are_running(const Programme *programme, int scene)
{
    for (size_t i = 0; i < programme->ramps.count; i++) {
        if (programme->ramp_states[i].start != NONE && ramp_action(programme, i)->scene == scene) {
            return true;
        }
    }
    return false;
}

Status ramps_advance(Programme *programme, Error *error)
{
    for (size_t i = 0; i < programme->ramps.count; i++) {
        RampState *ramp = &programme->ramp_states[i];
        if (ramp->start == NONE) {
            continue;
        }
        const Action *action = ramp_action(programme, i);
        const int64_t done = strand_world_steps(programme->world) - ramp->start;
        double value = action->value;
        if (done < action->steps) {
            value = lerp(ramp->from, action->value, (double)done / (double)action->steps);
        } else {
            ramp->start = NONE;
        }
        TRY(strand_channel_set(programme->world, action->channel, value, error));
    }
    return STRAND_OK;
}

static Status move_obstacle(const Programme *programme, const Action *action, strand_id obstacle,
                            Error *error)
{
    strand_id body;
    strand_body_motion motion;
    TRY(strand_body_find(programme->world, action->name, &body, error));
    TRY(strand_body_get_motion(programme->world, body, &motion, error));
    return strand_obstacle_move(programme->world, obstacle,
                                pose_of(action->place, motion.pose.rotation),
                                programme_time(programme, action->steps), error);
}

/* By name, because a reset makes ids stale. */
static Status direct_thing(const Programme *programme, const Action *action, Error *error)
{
    strand_id id;
    TRY(strand_world_find(programme->world, action->name, &id, error));
    switch (action->kind) {
    case ACTION_FLY:
        return strand_drone_send(programme->world, id, action->def, error);
    case ACTION_SEND:
        return strand_figure_send(programme->world, id, action->def, error);
    default:
        return move_obstacle(programme, action, id, error);
    }
}

Status action_perform(Programme *programme, const Action *action, Error *error)
{
    strand_world *world = programme->world;
    switch (action->kind) {
    case ACTION_SET:
    case ACTION_RAMP:
        stop_ramps(programme, action->channel);
        if (action->steps <= 0) {
            return strand_channel_set(world, action->channel, action->value, error);
        }
        programme->ramp_states[action->ramp] =
            (RampState){strand_world_steps(world), strand_channel_value(world, action->channel)};
        return STRAND_OK;
    case ACTION_EMIT:
        return strand_event_emit(world, action->type, action->name, action->cause, 0, false, error);
    case ACTION_FINISH:
        *programme->finished = true;
        return STRAND_OK;
    default:
        return direct_thing(programme, action, error);
    }
}
