/* Engines, transmissions, drivelines and brakes as their files describe them. */
#pragma once

#include "vehicle/format/reader.h"

/* One revolution per minute, in rad/s. */
#define RPM (PI / 30.0)

typedef struct EngineSpec EngineSpec;
typedef struct TransmissionSpec TransmissionSpec;
typedef struct DrivelineSpec DrivelineSpec;
typedef struct BrakeSpec BrakeSpec;

/* Each reads a file of that type. The result belongs to the reader, and is NULL if it has failed.
 */
const EngineSpec *engine_spec_read(Node file);
const TransmissionSpec *transmission_spec_read(Node file);
const DrivelineSpec *driveline_spec_read(Node file);
const BrakeSpec *brake_spec_read(Node file);

/* How many axles the driveline takes; 0 for any number. */
size_t driveline_axle_count(const DrivelineSpec *spec);

/* rad/s: where the engine stops pulling. */
double engine_top_speed(const EngineSpec *spec);

/* Forward gears. */
int transmission_gear_count(const TransmissionSpec *spec);
