// The ground with its ruts, as a quadtree of square patches round the eye. A patch is divided while
// the eye is near and there is more to see: down to the height map's spacing, and where wheels have
// been down to the soil's. So the cost doesn't grow with the distance driven.
#pragma once

#include "geometry.hpp"

#include <strand/ground.h>

#include <map>
#include <set>

namespace strand_bridge
{

// All patches have the same triangles, so the engine only ever replaces a slot's vertices.
struct Patch {
    size_t slot; // New slots come in their order.
    Mesh mesh;   // in world coordinates; empty to hide the slot
};

class Terrain
{
public:
    // The patches that changed. `eye` is in Unreal's frame.
    const std::vector<Patch> &update(const strand_world *world, strand_vec3 eye);

private:
    // Level, column and row. Level 0 has the map's spacing, and each above it twice as much.
    using Key = std::array<int32_t, 3>;

    struct Shown {
        size_t slot;
        bool stale;
    };

    double side_of(int32_t level) const;
    Key key_at(int32_t level, double x, double y) const;
    void note_tile(strand_tile tile);
    void note_changes(const strand_world *world);
    bool divides(const Key &key, strand_vec3 eye) const;
    std::set<Key> choose(strand_vec3 eye) const;
    Mesh build(const strand_world *world, const Key &key) const;

    strand_ground_map map_ = {};
    int32_t finest_ = 0, coarsest_ = 0;
    strand_ground_look look_ = {};
    std::vector<strand_tile> tiles_;
    std::set<Key> rutted_;
    std::map<Key, Shown> shown_;
    std::vector<size_t> free_slots_;
    size_t slots_ = 0;
    std::vector<Patch> changes_;
};

} // namespace strand_bridge
