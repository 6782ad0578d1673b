#include "island/furnish.h"

#include <strand/ground.h>

double island_floor(const strand_world *world, double x, double y)
{
    strand_ground_point point = {0};
    (void)strand_ground_sample(world, x, y, false, &point, NULL);
    return point.height;
}

Status island_add_prop(strand_world *world, strand_prop_def prop, Error *error)
{
    prop.size = sizeof prop;
    return strand_prop_add(world, &prop, error);
}

strand_obstacle_def island_solid(const strand_prop_def *prop, strand_shape shape,
                                 strand_surface surface)
{
    strand_obstacle_def solid;
    strand_defaults(strand_obstacle_schema(), &solid, sizeof solid);
    solid.shape = shape;
    solid.position = prop->position;
    solid.rotation_deg = prop->rotation_deg;
    solid.dimensions = prop->dimensions;
    solid.surface = surface;
    solid.visible = false;
    return solid;
}
