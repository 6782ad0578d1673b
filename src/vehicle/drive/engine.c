#include "vehicle/drive/engine.h"

static const double GOVERNED_POWER = 0.9; /* of the peak */
enum { SURVEY_POINTS = 2000 };

/* Willans' line: fuel goes with the torque above that of the closed throttle. */
static const double INDICATED_EFFICIENCY = 0.40;
static const double HEATING_VALUE = 42.7e6; /* J/kg of diesel; petrol has 2 % more */

struct EngineLaw {
    const char *name;
    void (*read)(Node file, EngineSpec *engine);
    double (*torque)(const EngineSpec *engine, double speed, double throttle);
};

/* Chrono overwrites the crankshaft's speed with the transmission's in each step, so the inertia
 * that the engine's file gives it has no effect. */
static void read_shafts(Node file, EngineSpec *engine)
{
    engine->block_inertia = node_positive(file, "Motor Block Inertia");
    node_positive(file, "Motorshaft Inertia");
    engine->open = node_table(file, "Torque Map", RPM, 1);
    engine->closed = node_table(file, "Losses Map", RPM, 1);
    engine->limit = engine->open.points[engine->open.count - 1].x;
}

static double shafts_torque(const EngineSpec *engine, double speed, double throttle)
{
    return throttle * table_held(engine->open, speed) + table_held(engine->closed, speed);
}

static void read_simple(Node file, EngineSpec *engine)
{
    engine->torque = node_positive(file, "Maximum Engine Torque");
    engine->power = node_positive(file, "Maximum Engine Power");
    engine->limit = node_positive(file, "Maximum Engine Speed");
}

static double simple_torque(const EngineSpec *engine, double speed, double throttle)
{
    if (speed >= engine->limit) {
        return 0.0;
    }
    return throttle *
           (speed * engine->torque > engine->power ? engine->power / speed : engine->torque);
}

static void read_simple_map(Node file, EngineSpec *engine)
{
    engine->limit = RPM * node_positive(file, "Maximal Engine Speed RPM");
    engine->open = node_table(file, "Map Full Throttle", RPM, 1);
    engine->closed = node_table(file, "Map Zero Throttle", RPM, 1);
}

static double simple_map_torque(const EngineSpec *engine, double speed, double throttle)
{
    const double within = clamp(speed, 0.0, engine->limit);
    return lerp(table_held(engine->closed, within), table_held(engine->open, within), throttle);
}

static const EngineLaw laws[] = {
    {"EngineShafts", read_shafts, shafts_torque},
    {"EngineSimple", read_simple, simple_torque},
    {"EngineSimpleMap", read_simple_map, simple_map_torque},
};

double engine_torque(const EngineSpec *engine, double speed, double throttle)
{
    return engine->law->torque(engine, speed, throttle);
}

static void survey(EngineSpec *engine)
{
    double peak_power = 0.0;
    for (int i = 1; i < SURVEY_POINTS; i++) {
        const double speed = engine->limit * i / SURVEY_POINTS;
        const double torque = engine_torque(engine, speed, 1.0);
        if (torque > engine->peak_torque) {
            engine->peak_torque = torque;
            engine->launch_speed = speed;
        }
        peak_power = greater(peak_power, torque * speed);
        if (torque * speed >= GOVERNED_POWER * peak_power) {
            engine->governed_speed = speed;
        }
        if (torque > 0.0) {
            engine->top_speed = engine->limit * (i + 1) / SURVEY_POINTS;
        }
    }
}

const EngineSpec *engine_spec_read(Node file)
{
    const EngineLaw *law = NODE_TEMPLATE(file, "Engine", laws);
    EngineSpec *engine = reader_take(file.reader, 1, sizeof *engine);
    if (!law || !engine) {
        return NULL;
    }
    engine->law = law;
    law->read(file, engine);
    survey(engine);
    if (!(engine->peak_torque > 0.0 && engine->top_speed > 0.0)) {
        node_fail(file, NULL,
                  "the engine gives no torque at any speed; its map needs some above 0");
    }
    return reader_failed(file.reader) ? NULL : engine;
}

double engine_top_speed(const EngineSpec *spec)
{
    return spec->top_speed;
}

double engine_fuel_flow(const EngineSpec *engine, double speed, double torque)
{
    const double indicated = greater(torque - engine_torque(engine, speed, 0.0), 0.0);
    return indicated * greater(speed, 0.0) / (INDICATED_EFFICIENCY * HEATING_VALUE);
}
