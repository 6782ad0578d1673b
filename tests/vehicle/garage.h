/* Worlds with a vehicle named "car", for the tests of this area. */
#pragma once

#include "support/seaside.h"

#include <strand/ground.h>
#include <strand/vehicle.h>

#define GRAVITY 9.81

/* The same with the firm soil. */
strand_world *soil_world_create(void);

/* With a level sea that stands `depth` above that hard ground. */
strand_world *sea_world_create(double depth, double swell);

strand_vehicle_def preset_def(const char *preset);
const strand_vehicle_info *add_vehicle(strand_world *world, const strand_vehicle_def *def);
const strand_vehicle_info *add_preset(strand_world *world, const char *preset);
strand_id car_of(const strand_world *world);

/* Turns the car, as it stands, about the X axis through its chassis frame, and lifts it. */
void roll_car(strand_world *world, double angle, double lift);

/* The report of strand_vehicle_check, which holds until the next call. */
strand_status check_vehicle(const strand_vehicle_def *def, const char **report);

/* A path in Chrono's vehicle folder. It holds until the next call. */
const char *chrono_path(const char *relative);

/* For a long run through code that shorter tests show to the sanitizers. */
void skip_if_sanitized(void);
