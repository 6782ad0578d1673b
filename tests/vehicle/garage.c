#include "vehicle/garage.h"

#include "base/file.h"
#include "base/text.h"
#include "vehicle/vehicle_state.h"
#include "world/parts.h"

strand_world *soil_world_create(void)
{
    strand_world *world = empty_world();
    DEFAULTS(soil, soil);
    soil.preset = STRAND_SOIL_FIRM;
    DEFAULTS(ground, ground);
    ground.soil = &soil;
    assert_ok(strand_ground_set(world, &ground, &test_error));
    return world;
}

strand_world *sea_world_create(double depth, double swell)
{
    strand_world *world = empty_world();
    DEFAULTS(sea, sea);
    sea.level = depth;
    sea.swell = swell;
    assert_ok(strand_sea_set(world, &sea, &test_error));
    return world;
}

strand_vehicle_def preset_def(const char *preset)
{
    DEFAULTS(vehicle, def);
    def.preset = preset;
    return def;
}

const strand_vehicle_info *add_vehicle(strand_world *world, const strand_vehicle_def *def)
{
    strand_id id;
    assert_ok(strand_vehicle_add(world, def, &id, &test_error));
    return strand_vehicle_describe(world, id);
}

const strand_vehicle_info *add_preset(strand_world *world, const char *preset)
{
    const strand_vehicle_def def = preset_def(preset);
    return add_vehicle(world, &def);
}

strand_id car_of(const strand_world *world)
{
    strand_id id;
    assert_ok(strand_world_find(world, "car", &id, &test_error));
    return id;
}

void roll_car(strand_world *world, double angle, double lift)
{
    void *part = NULL;
    assert_ok(world_find_part(world, car_of(world), &vehicle_part_type, &part, &test_error));
    Vehicle *vehicle = part;
    const Vec3 position = vec_add(motion_of(world, "car").pose.position, vec3(0, 0, lift));
    const Pose chassis = pose_of(position, quat_about(vec3(1, 0, 0), angle));
    const Pose frame = pose_mul(chassis, pose_inverse(vehicle->stance.poses[CHASSIS]));
    placing_apply(vehicle, world_site(world), (Placing){frame, true}, 0.0);
}

enum { REPORT_SIZE = 1 << 16 };

static void append_line(void *report, const char *line)
{
    text_append(report, REPORT_SIZE, "%s\n", line);
}

strand_status check_vehicle(const strand_vehicle_def *def, const char **report)
{
    static char text[REPORT_SIZE];
    text[0] = '\0';
    *report = text;
    return strand_vehicle_check(def, append_line, text, &test_error);
}

const char *chrono_path(const char *relative)
{
    static char path[PATH_SIZE];
    assert_ok(strand_share_path("chrono/data/vehicle", path, sizeof path, &test_error));
    assert_that(path_join(path, relative, path));
    return path;
}

void skip_if_sanitized(void)
{
    if (test_is_sanitized()) {
        skip();
    }
}
