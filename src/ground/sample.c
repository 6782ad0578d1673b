/* What the ground is like at a place. */
#include "ground/ground_state.h"
#include "ground/soil_contact.h"

#include "base/settings.h"

uint8_t ground_kind(const Ground *ground, int material, double height)
{
    const Material *made_of = &ground->terrain.materials[material];
    if (!made_of->soft) {
        return HARD_KIND;
    }
    const bool sand =
        made_of->surface == STRAND_SURFACE_DRY_SAND || made_of->surface == STRAND_SURFACE_WET_SAND;
    return (uint8_t)(material + (sand && height < ground->water_level ? SATURATED_KIND : 0));
}

Soil ground_kind_soil(const Ground *ground, unsigned kind)
{
    const Soil *soil = &ground->state.soils[kind % SATURATED_KIND];
    return kind < SATURATED_KIND ? *soil : soil_saturated(soil);
}

strand_surface ground_kind_surface(const Ground *ground, unsigned kind)
{
    return kind < SATURATED_KIND ? ground->terrain.materials[kind].surface
                                 : STRAND_SURFACE_SATURATED_SAND;
}

static GroundPoint describe(const Ground *ground, Slope slope, int material)
{
    const Material *made_of = &ground->terrain.materials[material];
    GroundPoint point = {slope.value,      slope_normal(slope), made_of->friction,
                         made_of->surface, made_of->soft,       material};
    if (point.soft) {
        const uint8_t kind = ground_kind(ground, material, slope.value);
        point.friction = ground_kind_soil(ground, kind).tan_friction;
        point.surface = ground_kind_surface(ground, kind);
    }
    return point;
}

double ground_height(const Ground *ground, double x, double y)
{
    return height_map_slope(&ground->terrain.map, x, y).value;
}

GroundPoint ground_sample(const Ground *ground, double x, double y)
{
    const Terrain *terrain = &ground->terrain;
    return describe(ground, height_map_slope(&terrain->map, x, y), terrain_material(terrain, x, y));
}

bool ground_floor(const Ground *ground, double x, double y, GroundPoint *floor)
{
    Slope slope;
    int material = 0;
    if (!terrain_floor(&ground->terrain, x, y, &slope, &material)) {
        return false;
    }
    *floor = describe(ground, slope, material);
    return true;
}

static Slope rutted_slope(const Ground *ground, double x, double y)
{
    const Slope base = height_map_slope(&ground->terrain.map, x, y);
    if (!ground->state.tiles.root || !(fabs(x) + fabs(y) < 4.0 * WORLD_REACH)) {
        return base;
    }
    const double side = TILE_SIDE * ground->grid;
    const strand_tile at = {(int32_t)floor(x / side), (int32_t)floor(y / side)};
    TileBlock block;
    if (!ground_tile_block(ground, at, &block)) {
        return base;
    }
    const Slope offset = ground_block_offset(ground, &block, x, y);
    return (Slope){base.value + offset.value, base.x + offset.x, base.y + offset.y};
}

double ground_rutted_height(const Ground *ground, double x, double y)
{
    return rutted_slope(ground, x, y).value;
}

GroundPoint ground_rutted_sample(const Ground *ground, double x, double y)
{
    GroundPoint point = ground_sample(ground, x, y);
    const Slope slope = rutted_slope(ground, x, y);
    point.height = slope.value;
    point.normal = slope_normal(slope);
    return point;
}
