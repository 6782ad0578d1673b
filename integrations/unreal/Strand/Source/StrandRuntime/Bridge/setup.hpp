// What a level says about its world, and the scenario that comes of it.
#pragma once

#include <strand/show.h>

#include <string>
#include <vector>

namespace strand_bridge
{

// The engine's enums repeat these orders.
enum class Kind { vehicle, boat, parasail, drone, figure };
enum class Ground { hard, dune, beach, firm, island };

struct Thing {
    Kind kind = Kind::vehicle;
    std::string name;
    std::string variant;       // a vehicle's preset, or a figure's kind
    strand_vec3 location = {}; // cm; of a parasail, its boat's
    double yaw_deg = 0;        // to the right
};

struct Setup {
    // A file, or the bare name of one of strand's own, such as "island". If it is empty, the world
    // comes from the fields after `quality`.
    std::string scenario;
    std::string folder; // that relative paths begin at
    std::vector<std::string> overrides;
    int32_t quality = STRAND_QUALITY_MEDIUM;

    Ground ground = Ground::hard;
    bool sea = false;
    double sea_level = 0, swell = 0; // cm
    double time_of_day = 15;         // h
    std::vector<Thing> things;
};

// The file to load, or "" for a world from properties.
std::string scenario_file(const Setup &setup);

// The properties as a scenario in JSON.
std::string scenario_text(const Setup &setup);

} // namespace strand_bridge
