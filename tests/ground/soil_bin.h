/* Grounds and wheels for the ground's tests. */
#pragma once

#include "ground/soil_contact.h"
#include "support/check.h"

#define STEP 0.002 /* s */

/* With all of its numbers filled in. */
strand_soil_def soil_of(strand_soil_preset preset);

strand_ground_def ground_def_of(const strand_soil_def *soil, double grid, bool bulldozing);
strand_heightmap_def heightmap_def_of(const float *heights, int columns, int rows, double spacing);
Ground *ground_of(const strand_ground_def *def);

/* Level, and without a map. */
Ground *soil_bin(strand_soil_preset preset, double grid, bool bulldozing);

/* The HMMWV's wheel, heading along `heading` at that speed and slip. */
SoilWheel wheel_at(Vec3 centre, double heading, double speed, double slip);

/* One whole step of a ground with one wheel, which then moves on at its velocity. */
SoilContact roll(Ground *ground, SoilWheel *wheel);

/* Leads the wheel for some steps at a sinkage below the base. Returns a hash of all forces. */
uint64_t lead(Ground *ground, SoilWheel *wheel, double sinkage, int steps);

/* A hash of all that a save of the ground holds. */
uint64_t soil_hash(Ground *ground);
