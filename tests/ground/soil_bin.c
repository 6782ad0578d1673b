#include "ground/soil_bin.h"

#include "base/random.h"

strand_soil_def soil_of(strand_soil_preset preset)
{
    strand_soil_def soil;
    strand_defaults(strand_soil_schema(), &soil, sizeof soil);
    soil.preset = (int32_t)preset;
    assert_ok(strand_soil_complete(&soil, &test_error));
    return soil;
}

strand_ground_def ground_def_of(const strand_soil_def *soil, double grid, bool bulldozing)
{
    strand_ground_def def;
    strand_defaults(strand_ground_schema(), &def, sizeof def);
    def.soil = soil;
    def.grid = grid;
    def.bulldozing = bulldozing;
    return def;
}

strand_heightmap_def heightmap_def_of(const float *heights, int columns, int rows, double spacing)
{
    strand_heightmap_def def;
    strand_defaults(strand_heightmap_schema(), &def, sizeof def);
    def.heights = heights;
    def.columns = columns;
    def.rows = rows;
    def.spacing = spacing;
    return def;
}

Ground *ground_of(const strand_ground_def *def)
{
    Ground *ground = NULL;
    assert_ok(ground_create(def, &ground, &test_error));
    return ground;
}

Ground *soil_bin(strand_soil_preset preset, double grid, bool bulldozing)
{
    const strand_soil_def soil = soil_of(preset);
    const strand_ground_def def = ground_def_of(&soil, grid, bulldozing);
    return ground_of(&def);
}

SoilWheel wheel_at(Vec3 centre, double heading, double speed, double slip)
{
    const double radius = 0.467;
    const Vec3 left = vec3(-sin(heading), cos(heading), 0);
    return (SoilWheel){
        .centre = centre,
        .axis = left,
        .velocity = vec3(speed * cos(heading), speed * sin(heading), 0),
        .spin = vec_scale(left, speed / (1.0 - slip) / radius),
        .radius = radius,
        .width = 0.254,
        .mass = 71.0,
        .inertia = 7.2,
    };
}

SoilContact roll(Ground *ground, SoilWheel *wheel)
{
    const SoilContact contact = ground_press(ground, wheel, STEP);
    assert_ok(ground_finish_step(ground, &test_error));
    wheel->centre = vec_add_scaled(wheel->centre, wheel->velocity, STEP);
    return contact;
}

uint64_t lead(Ground *ground, SoilWheel *wheel, double sinkage, int steps)
{
    uint64_t hash = 0;
    for (int i = 0; i < steps; i++) {
        wheel->centre.z =
            ground_height(ground, wheel->centre.x, wheel->centre.y) + wheel->radius - sinkage;
        const SoilContact contact = roll(ground, wheel);
        hash = hash_bytes(hash, &contact, offsetof(SoilContact, surface));
    }
    return hash;
}

uint64_t soil_hash(Ground *ground)
{
    GroundSave *save = NULL;
    assert_ok(ground_save(ground, &save, &test_error));
    const size_t size = ground_save_size(save);
    void *bytes = malloc(size);
    assert_that(bytes);
    ground_save_encode(save, bytes);
    const uint64_t hash = hash_bytes(0, bytes, size);
    free(bytes);
    ground_save_destroy(save);
    return hash;
}
