#include "autopilot/autopilot.h"
#include "base/settings.h"
#include "base/text.h"
#include "world/parts.h"

#include <stdlib.h>
#include <strand/channel.h>
#include <strand/save.h>
#include <strand/vehicle.h>

enum { MOST_WAYPOINTS = 100000 };

const strand_schema *strand_waypoint_schema(void)
{
    static const strand_waypoint_def defaults = {.size = sizeof(strand_waypoint_def), .speed = 8};
#define DEF strand_waypoint_def
    static const strand_setting settings[] = {
        TEXT_SETTING(name, "Passing it is then the event \"waypoint\", with this as its cause"),
        NUMBER_SETTING(x, "m", -WORLD_REACH, WORLD_REACH, "Where it lies along X"),
        NUMBER_SETTING(y, "m", -WORLD_REACH, WORLD_REACH, "Where it lies along Y"),
        NUMBER_SETTING(speed, "m/s", 0.1, AUTOPILOT_TOP_SPEED, "On the leg that leads to it"),
        FLAG_SETTING(lane, "Hold that leg's axis, and go fast only once lined up with it"),
    };
#undef DEF
    static const strand_schema schema = SCHEMA("waypoint", defaults, settings);
    return &schema;
}

const strand_schema *strand_autopilot_schema(void)
{
    static const strand_autopilot_def defaults = {.size = sizeof(strand_autopilot_def),
                                                  .engaged = true,
                                                  .look_ahead = 1.0,
                                                  .deceleration = 3.0,
                                                  .clearance = 3.4,
                                                  .stuck_after = 0.8,
                                                  .reverse_for = 3.0,
                                                  .lane_offset = 1.0,
                                                  .lane_angle_deg = 6.0,
                                                  .lane_speed = 5.0};
#define DEF strand_autopilot_def
    static const strand_setting settings[] = {
        FLAG_SETTING(loop, "Go on from the first waypoint after the last, instead of stopping"),
        FLAG_SETTING(engaged, "The first value of the input `autopilot`"),
        NUMBER_SETTING(look_ahead, "s", 0.1, 10, "How far ahead pure pursuit aims"),
        NUMBER_SETTING(deceleration, "m/s²", 0.1, 20, "What it plans its braking with"),
        NUMBER_SETTING(clearance, "m", 0, 100,
                       "How far beside a rock's centre it passes, at least"),
        NUMBER_SETTING(stuck_after, "s", 0.05, 1e6, "Standing still for this long is being stuck"),
        NUMBER_SETTING(reverse_for, "s", 0, 100, "How long it then reverses"),
        NUMBER_SETTING(lane_offset, "m", 0.01, 100, "Lined up is within this of a lane's axis"),
        NUMBER_SETTING(lane_angle_deg, "°", 0.1, 90, "Lined up is within this of a lane's heading"),
        NUMBER_SETTING(lane_speed, "m/s", 0.1, AUTOPILOT_TOP_SPEED,
                       "On a lane, until it is lined up"),
    };
    static const strand_schema schema = SCHEMA("autopilot", defaults, settings);
    return &schema;
}

static Status find_input(const strand_world *world, const Driven *driven, const char *input,
                         strand_channel *channel, Error *error)
{
    char name[2 * STRAND_NAME_SIZE];
    text_format(name, sizeof name, "%s.%s", driven->name, input);
    return strand_channel_find(world, name, channel, error);
}

static Status describe(const strand_world *world, strand_id vehicle, Driven *driven, Error *error)
{
    const strand_vehicle_info *info = strand_vehicle_describe(world, vehicle);
    if (!info) {
        return FAIL(error, STRAND_STALE_ID, "autopilot: the id names no vehicle of this world");
    }
    if (!(info->steering_lock > 0.0)) {
        return BAD_INPUT(error, "autopilot: \"%s\" has no steering", info->name);
    }
    const double rear = strand_vehicle_wheel(world, vehicle, 0)->position.x - info->wheelbase;
    *driven = (Driven){.rear_axle = {rear, 0, 0},
                       .wheelbase = info->wheelbase,
                       .steering_lock = info->steering_lock,
                       .nose = info->hull_max.x - rear,
                       .tail = rear - info->hull_min.x,
                       .half_width = greater(info->hull_max.y, 0.5 * info->track)};
    text_format(driven->name, sizeof driven->name, "%s", info->name);
    TRY(site_find_body(world_const_site(world), info->name, &driven->chassis, error));
    TRY(find_input(world, driven, "steering", &driven->steering, error));
    TRY(find_input(world, driven, "throttle", &driven->throttle, error));
    TRY(find_input(world, driven, "brake", &driven->brake, error));
    TRY(find_input(world, driven, "selector", &driven->selector, error));
    TRY(strand_channel_label_value(world, driven->selector, "R", &driven->reverse, error));
    return strand_channel_label_value(world, driven->selector, "D", &driven->drive, error);
}

static Status read_waypoints(const strand_autopilot_def *def, Waypoint *waypoints, Error *error)
{
    for (int32_t i = 0; i < def->waypoint_count; i++) {
        strand_waypoint_def point;
        if (!def->waypoints[i]) {
            return BAD_INPUT(error, "autopilot.waypoints: number %d is NULL", (int)i + 1);
        }
        if (settings_accept(strand_waypoint_schema(), def->waypoints[i], &point, error) !=
            STRAND_OK) {
            error_locate(error, "autopilot.waypoints: number %d", (int)i + 1);
            return STRAND_BAD_INPUT;
        }
        text_format(waypoints[i].name, sizeof waypoints[i].name, "%s",
                    point.name ? point.name : "");
        waypoints[i].position = vec3(point.x, point.y, 0);
        waypoints[i].speed = point.speed;
        waypoints[i].lane = point.lane;
    }
    return STRAND_OK;
}

static Status add(strand_world *world, AutopilotPlan *plan, Waypoint *waypoints, Error *error)
{
    TRY(read_waypoints(&plan->def, waypoints, error));
    plan->waypoints = waypoints;
    char name[2 * STRAND_NAME_SIZE];
    text_format(name, sizeof name, "%.30s.autopilot", plan->vehicle.name);
    const PartRecipe recipe = {&autopilot_type, name, autopilot_build, strand_autopilot_schema(),
                               plan};
    TRY(world_add_part(world, &recipe, NULL, error));
    return strand_world_identify(world, waypoints,
                                 (size_t)plan->def.waypoint_count * sizeof *waypoints, error);
}

Status strand_autopilot_add(strand_world *world, strand_id vehicle, const strand_autopilot_def *def,
                            Error *error)
{
    REQUIRE(world, error);
    REQUIRE(def, error);
    AutopilotPlan plan = {0};
    TRY(settings_accept(strand_autopilot_schema(), def, &plan.def, error));
    TRY(describe(world, vehicle, &plan.vehicle, error));
    const int32_t fewest = plan.def.loop ? 2 : 1;
    if (!plan.def.waypoints || plan.def.waypoint_count < fewest ||
        plan.def.waypoint_count > MOST_WAYPOINTS) {
        return BAD_INPUT(error, "autopilot.waypoints: there must be from %d to %d", (int)fewest,
                         MOST_WAYPOINTS);
    }
    Waypoint *waypoints = calloc((size_t)plan.def.waypoint_count, sizeof *waypoints);
    const Status status = waypoints ? add(world, &plan, waypoints, error) : NO_MEMORY(error);
    free(waypoints);
    return status;
}
