/* A drone over the plain beach. */
#pragma once

#include "support/seaside.h"

#include <strand/drone.h>

/* In a steady wind from the north-east. */
strand_world *drone_create(const strand_drone_def *def, double wind_speed);
strand_world *drone_at(Vec3 position, double wind_speed);

strand_id drone_id(const strand_world *world);
strand_mission_def mission_of(strand_mission_kind kind, const char *target, Vec3 position);
void send_on(strand_world *world, strand_mission_def mission);

Vec3 place_of(const strand_world *world, const char *body);
strand_pose camera_of(const strand_world *world);

/* rad between the camera's axis and a body. */
double off_axis(const strand_world *world, const char *body);

/* Adds a box that the host moves, and sets it going evenly from there to `to`. */
strand_id add_mover(strand_world *world, const char *name, Vec3 from, Vec3 to, double seconds);
