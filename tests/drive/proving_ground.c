#include "drive/proving_ground.h"

#include "base/text.h"

enum { COLUMNS = 1601, ROWS = 161 };
static const double SPACING = 0.05;

static void set_mapped_ground(strand_world *world, strand_ground_def ground, const Trial *trial)
{
    static float heights[COLUMNS * ROWS];
    static uint8_t indices[COLUMNS * ROWS];
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const double x = (column - 0.5 * (COLUMNS - 1)) * SPACING;
            const double y = (row - 0.5 * (ROWS - 1)) * SPACING;
            heights[row * COLUMNS + column] = trial->relief ? (float)trial->relief(x, y) : 0.0F;
            indices[row * COLUMNS + column] = trial->is_soil && trial->is_soil(x, y) > 0;
        }
    }
    DEFAULTS(heightmap, map);
    map.heights = heights;
    map.columns = COLUMNS;
    map.rows = ROWS;
    map.spacing = SPACING;
    ground.heightmap = &map;

    DEFAULTS(ground_material, hard);
    DEFAULTS(ground_material, soft);
    const strand_ground_material_def *const materials[] = {&hard, &soft};
    if (trial->is_soil) {
        soft.soil = ground.soil;
        ground.soil = NULL;
        ground.materials = materials;
        ground.material_count = 2;
        ground.surface_indices = indices;
    }
    assert_ok(strand_ground_set(world, &ground, &test_error));
}

static void set_ground(strand_world *world, const Trial *trial)
{
    DEFAULTS(soil, soil);
    DEFAULTS(ground, ground);
    soil.preset = trial->soil;
    ground.soil = trial->soil ? &soil : NULL;
    ground.grid = 0.05;
    ground.bulldozing = false;
    if (!trial->soil) {
        ground.friction = trial->friction > 0 ? trial->friction : 0.8;
    }
    if (trial->relief || trial->is_soil) {
        set_mapped_ground(world, ground, trial);
    } else {
        assert_ok(strand_ground_set(world, &ground, &test_error));
    }
}

strand_world *trial_create(Trial trial)
{
    DEFAULTS(world, settings);
    const Vec3 lean = vec3(-radians(trial.bank_deg), radians(trial.climb_deg), 0);
    settings.gravity = quat_rotate(quat_from_angles(lean), vec3(0, 0, -9.81));
    strand_world *world = NULL;
    assert_ok(strand_world_create(&settings, &world, &test_error));
    set_ground(world, &trial);
    for (size_t i = 0; i < trial.obstacle_count; i++) {
        assert_ok(strand_obstacle_add(world, &trial.obstacles[i], NULL, &test_error));
    }

    DEFAULTS(vehicle, car);
    car.name = "car";
    car.preset = trial.preset ? trial.preset : "hmmwv";
    car.tire = trial.tire;
    car.position = vec3(trial.x, 0, STRAND_ON_GROUND);
    car.speed = trial.speed;
    car.assists = !trial.stock;
    car.assist = trial.assist;
    assert_ok(strand_vehicle_add(world, &car, NULL, &test_error));
    if (trial.speed != 0) {
        set(world, "car.brake", 0);
    }
    return world;
}

static Vec3 place_of(const strand_world *world)
{
    return vec3(get(world, "car.x"), get(world, "car.y"), get(world, "car.z"));
}

double creep(strand_world *world)
{
    const Vec3 before = place_of(world);
    run_for(world, 1);
    return vec_distance(place_of(world), before);
}

void cruise_step(strand_world *world, double speed)
{
    const double shortfall = speed - get(world, "car.speed");
    set(world, "car.throttle", clamp(shortfall, 0, 1));
    set(world, "car.brake", clamp(-0.3 * shortfall, 0, 1));
    assert_ok(strand_world_step(world, 1, &test_error));
}
