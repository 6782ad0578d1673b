#include "support/seaside.h"

#include <strand/ground.h>

strand_world *seaside_create(double swell, const strand_wind_def *wind, double step)
{
    DEFAULTS(world, def);
    def.step = step > 0.0 ? step : def.step;
    strand_world *world = NULL;
    assert_ok(strand_world_create(&def, &world, &test_error));

    const float edge = (float)(500.0 * BEACH_SLOPE);
    const float heights[] = {-edge, -edge, edge, edge};
    DEFAULTS(heightmap, map);
    map.columns = map.rows = 2;
    map.spacing = 1000.0;
    map.heights = heights;
    DEFAULTS(ground, ground);
    ground.heightmap = &map;
    assert_ok(strand_ground_set(world, &ground, &test_error));

    DEFAULTS(sea, sea);
    sea.level = 0.0;
    sea.swell = swell;
    sea.from_deg = 270.0;
    assert_ok(strand_sea_set(world, &sea, &test_error));
    if (wind) {
        assert_ok(strand_wind_set(world, wind, &test_error));
    }
    return world;
}
