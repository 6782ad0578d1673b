#include "scenario/crowding.h"

#include "base/text.h"
#include "base/vec.h"

#include <strand/channel.h>
#include <strand/vehicle.h>

/* Of the box round a hull. The hull leaves that box's corners free, and a nudge does no harm. */
static const double CORE_SHARE = 0.8;

/* An upright box. */
typedef struct Core {
    const char *name;
    Vec3 center, half;
    Mat3 axes;
} Core;

static double measure(const strand_world *world, const char *name, const char *quantity)
{
    char channel[2 * STRAND_NAME_SIZE];
    text_format(channel, sizeof channel, "%s.%s", name, quantity);
    return strand_get(world, channel);
}

static Core core_of(const strand_world *world, strand_id vehicle)
{
    const strand_vehicle_info *info = strand_vehicle_describe(world, vehicle);
    const char *name = info->name;
    const Pose pose = pose_of(
        vec3(measure(world, name, "x"), measure(world, name, "y"), measure(world, name, "z")),
        quat_about(vec3(0, 0, 1), measure(world, name, "yaw")));
    return (Core){name, pose_apply(pose, vec_scale(vec_add(info->hull_min, info->hull_max), 0.5)),
                  vec_scale(vec_sub(info->hull_max, info->hull_min), 0.5 * CORE_SHARE),
                  quat_to_mat(pose.rotation)};
}

static double reach(const Core *core, Vec3 direction)
{
    return core->half.x * fabs(vec_dot(core->axes.x, direction)) +
           core->half.y * fabs(vec_dot(core->axes.y, direction)) +
           core->half.z * fabs(vec_dot(core->axes.z, direction));
}

static bool overlap(const Core *a, const Core *b)
{
    const Vec3 faces[] = {a->axes.x, a->axes.y, b->axes.x, b->axes.y, a->axes.z};
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        const double apart = fabs(vec_dot(vec_sub(a->center, b->center), faces[i]));
        if (!(apart < reach(a, faces[i]) + reach(b, faces[i]))) {
            return false;
        }
    }
    return true;
}

Status crowding_check(const strand_world *world, strand_id vehicle, Error *error)
{
    const Core own = core_of(world, vehicle);
    strand_id id;
    for (int32_t i = 0; strand_world_list(world, "vehicle", i, &id); i++) {
        const Core other = core_of(world, id);
        if (other.name != own.name && overlap(&own, &other)) {
            return BAD_INPUT(error,
                             "\"%s\" would start inside \"%s\", which is %.1f m long and %.1f m "
                             "wide; give it a `position` farther away",
                             own.name, other.name, 2 * other.half.x / CORE_SHARE,
                             2 * other.half.y / CORE_SHARE);
        }
    }
    return STRAND_OK;
}
