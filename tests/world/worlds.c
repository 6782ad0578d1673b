#include "worlds.h"

strand_obstacle_def loose(const char *name, strand_shape shape, Vec3 position)
{
    DEFAULTS(obstacle, def);
    def.name = name;
    def.shape = shape;
    def.position = position;
    def.mobility = STRAND_FREE;
    return def;
}

strand_id add_obstacle(strand_world *world, strand_obstacle_def def)
{
    strand_id id;
    assert_ok(strand_obstacle_add(world, &def, &id, &test_error));
    return id;
}
