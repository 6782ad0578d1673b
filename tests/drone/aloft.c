#include "aloft.h"

#include <strand/obstacle.h>

strand_world *drone_create(const strand_drone_def *def, double wind_speed)
{
    DEFAULTS(wind, wind);
    wind.speed = wind_speed;
    wind.from_deg = 50;
    wind.shear = wind.gusts = 0.0;
    strand_world *world = seaside_create(0.4, &wind, 0);
    assert_ok(strand_drone_add(world, def, NULL, &test_error));
    return world;
}

strand_world *drone_at(Vec3 position, double wind_speed)
{
    DEFAULTS(drone, def);
    def.position = position;
    return drone_create(&def, wind_speed);
}

strand_id drone_id(const strand_world *world)
{
    strand_id id;
    assert_ok(strand_world_find(world, "drone", &id, &test_error));
    return id;
}

strand_mission_def mission_of(strand_mission_kind kind, const char *target, Vec3 position)
{
    DEFAULTS(mission, mission);
    mission.kind = (int32_t)kind;
    mission.target = target;
    mission.position = position;
    return mission;
}

void send_on(strand_world *world, strand_mission_def mission)
{
    assert_ok(strand_drone_send(world, drone_id(world), &mission, &test_error));
}

Vec3 place_of(const strand_world *world, const char *body)
{
    return motion_of(world, body).pose.position;
}

strand_pose camera_of(const strand_world *world)
{
    strand_pose camera;
    assert_ok(strand_drone_camera(world, drone_id(world), &camera, &test_error));
    return camera;
}

double off_axis(const strand_world *world, const char *body)
{
    return acos(lesser(vec_unit(pose_unapply(camera_of(world), place_of(world, body))).x, 1.0));
}

strand_id add_mover(strand_world *world, const char *name, Vec3 from, Vec3 to, double seconds)
{
    DEFAULTS(obstacle, def);
    def.name = name;
    def.mobility = STRAND_MOVED;
    def.position = from;
    def.dimensions = vec3(4.6, 2.2, 1.8);
    strand_id id;
    assert_ok(strand_obstacle_add(world, &def, &id, &test_error));
    assert_ok(strand_obstacle_move(world, id, pose_of(to, quat_identity()), seconds, &test_error));
    return id;
}
