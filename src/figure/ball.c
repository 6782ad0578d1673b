/* A ball: held, thrown on a parabola, bouncing and rolling out, and picked up again. */
#include "figure/figure.h"

static const double hand_height = 1.3;     /* m above the feet */
static const double hand_reach = 0.35;     /* m ahead */
static const double pick_up_reach = 0.9;   /* m */
static const double holding_time = 0.9;    /* s */
static const double pass_speed = 7.0;      /* m/s over the ground */
static const double shortest_flight = 0.3; /* s */
static const double restitution = 0.45;
static const double bounce_keeps = 0.6;  /* of the speed along the sand */
static const double rolling_brake = 2.5; /* m/s² */
static const double least_bounce = 0.4;  /* m/s */

static Vec3 hands_of(const Figure *player)
{
    const double yaw = player->state.yaw;
    return vec_add(player->state.at.position,
                   vec3(hand_reach * cos(yaw), hand_reach * sin(yaw), hand_height));
}

static void face(Figure *player, Vec3 point)
{
    const Vec3 way = vec_sub(point, player->state.at.position);
    player->state.yaw = atan2(way.y, way.x);
}

void ball_throw(Figure *ball, const Site *site, Vec3 goal, double speed)
{
    FigureState *state = &ball->state;
    if (state->holder != NOBODY) {
        face(ball->players[state->holder], goal);
        ball->players[state->holder]->state.since_throw = 0.0;
    }
    const Vec3 way = vec_sub(goal, state->at.position);
    const double flight = greater(vec_length(vec_flat(way)) / speed, shortest_flight);
    state->at.velocity = vec_add_scaled(vec_scale(way, 1.0 / flight), site->gravity, -0.5 * flight);
    state->flight_left = flight;
    state->since_throw = 0.0;
    state->moving = 1.0;
    state->holder = state->catcher = NOBODY;
}

static void take(Figure *ball, Site *site, int32_t player)
{
    ball->state.holder = player;
    ball->state.catcher = NOBODY;
    ball->state.flight_left = 0.0;
    ball->state.at.velocity = vec3(0, 0, 0);
    site_emit(site, "catch", ball->players[player]->name, ball->name, 0.0);
}

/* It is passed on once both players have stood still for a moment. */
static void hold(Figure *ball, const Site *site)
{
    FigureState *state = &ball->state;
    const int32_t next = (state->holder + 1) % ball->player_count;
    Figure *holder = ball->players[state->holder];
    Figure *catcher = ball->players[next];
    state->at.position = hands_of(holder);
    state->moving = 0.0;
    if (holder->state.moving > 0.0 || catcher->state.moving > 0.0) {
        state->flight_left = 0.0;
    } else if (state->flight_left < -holding_time && catcher != holder) {
        face(catcher, holder->state.at.position);
        ball_throw(ball, site, hands_of(catcher), pass_speed);
        state->catcher = next;
    }
}

static void bounce(FigureState *state, double step)
{
    Vec3 along = vec_flat(state->at.velocity);
    const double up = -restitution * state->at.velocity.z;
    if (up > least_bounce) {
        state->at.velocity = vec_add_scaled(vec3(0, 0, up), along, bounce_keeps);
        return;
    }
    along = vec_sub(along, vec_cap(along, rolling_brake * step));
    state->at.velocity = along;
    state->moving = vec_length(along) > 0.0;
}

static void fly(Figure *ball, const Site *site)
{
    FigureState *state = &ball->state;
    const Vec3 mean = vec_add_scaled(state->at.velocity, site->gravity, 0.5 * site->step);
    state->at.position = vec_add_scaled(state->at.position, mean, site->step);
    state->at.velocity = vec_add_scaled(state->at.velocity, site->gravity, site->step);
    const Vec3 at = state->at.position;
    const double water = site->sea.present ? site->sea.def.level : -INFINITY;
    const double floor = greater(ground_height(site->ground, at.x, at.y), water) + ball->def.radius;
    if (at.z <= floor) {
        state->at.position.z = floor;
        bounce(state, site->step);
    }
}

void ball_move(Figure *ball, Site *site)
{
    FigureState *state = &ball->state;
    state->flight_left -= site->step;
    if (state->holder != NOBODY) {
        hold(ball, site);
        return;
    }
    if (state->moving > 0.0) {
        fly(ball, site);
    }
    for (int32_t player = 0; player < ball->player_count && state->flight_left <= 0.0; player++) {
        const Vec3 way = vec_sub(ball->players[player]->state.at.position, state->at.position);
        if (vec_length(vec_flat(way)) < pick_up_reach &&
            (player == state->catcher || state->moving == 0.0)) {
            take(ball, site, player);
            return;
        }
    }
}
