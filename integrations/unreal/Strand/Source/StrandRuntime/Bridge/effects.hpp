// Sea, wakes, spray, lamps and daylight. Each function replaces what its last argument held.
#pragma once

#include "geometry.hpp"

#include <strand/show.h>

namespace strand_bridge
{

// The physics' own waves at the drawn time, finest round the eye. Empty in a world without a sea.
void build_sea(const strand_world *world, strand_vec3 eye, Mesh &mesh);

// Foam on those waves. u runs across a wake from −1 to 1.
void build_wakes(const strand_world *world, const strand_show *show, Mesh &mesh);

// A square of one metre that faces +X, with u and v from −1 to 1.
Mesh particle_mesh();

// Instances of it that face the eye, farthest first; in the driver's view also the windscreen's
// droplets. Their data is the colour, the opacity and the strand_particle_kind. The count moves in
// large steps, and is filled up with unseen ones, so that the engine seldom has to reallocate.
void build_spray(const strand_show *show, strand_vec3 eye, std::vector<Instance> &spray);

struct Lamp {
    strand_pose pose; // It shines along its X.
    Color color;
    float candelas;
    float range;
    float inner_deg, outer_deg; // half angles of its cone
    bool all_round;             // Its sector is wider than a cone can be.
};

void build_lamps(const strand_show *show, std::vector<Lamp> &lamps);

// The rotation of a directional light, which shines along its X.
struct Daylight {
    strand_quat sun, moon;
};

Daylight daylight_of(const strand_world *world);

} // namespace strand_bridge
