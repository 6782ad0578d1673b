#include "terrain.hpp"

namespace strand_bridge
{
namespace
{

constexpr int32_t cells = 32;        // along a patch's side
constexpr int32_t side = cells + 3;  // with a ring that gives the normals, and then becomes a skirt
constexpr double horizon = 4000;     // m: the least that the ground reaches from the eye
constexpr double ground_reach = 1.5; // sides of a patch within which it is divided
constexpr double rut_reach = 3.0;
constexpr double rut_cell = 0.5;    // m: coarser patches would show ruts as noise
constexpr float dark_depth = 0.08F; // m at which a rut is darkest
constexpr float rut_shade = 0.3F;

// Colour and roughness of each strand_surface.
constexpr Color surface_colors[] = {{0.18F, 0.18F, 0.18F, 0.85F}, {0.58F, 0.46F, 0.29F, 0.95F},
                                    {0.33F, 0.25F, 0.15F, 0.55F}, {0.24F, 0.19F, 0.12F, 0.3F},
                                    {0.17F, 0.11F, 0.06F, 0.95F}, {0.09F, 0.16F, 0.04F, 0.9F},
                                    {0.22F, 0.21F, 0.19F, 0.75F}, {0.2F, 0.19F, 0.17F, 0.85F},
                                    {0.25F, 0.16F, 0.09F, 0.8F},  {0.85F, 0.87F, 0.9F, 0.6F}};

double gap(double point, double from, double to)
{
    return std::max({from - point, point - to, 0.0});
}

} // namespace

double Terrain::side_of(int32_t level) const
{
    return std::ldexp(cells * map_.spacing, level);
}

Terrain::Key Terrain::key_at(int32_t level, double x, double y) const
{
    const auto index = [&](double from_corner) {
        return static_cast<int32_t>(
            std::clamp(std::floor(from_corner / side_of(level)), -1e9, 1e9));
    };
    return {level, index(x - map_.x), index(y - map_.y)};
}

void Terrain::note_tile(strand_tile tile)
{
    const double width = STRAND_TILE_NODES * map_.soil_grid;
    for (int32_t level = finest_; level <= coarsest_; level++) {
        const double cell = side_of(level) / cells;
        const bool shows_ruts = cell <= rut_cell || level == finest_;
        const double margin = map_.soil_grid + (shows_ruts ? cell : 0);
        const Key low = key_at(level, tile.column * width - margin, tile.row * width - margin);
        const Key high =
            key_at(level, (tile.column + 1) * width + margin, (tile.row + 1) * width + margin);
        for (Key key = low; key[2] <= high[2]; key[2]++) {
            for (key[1] = low[1]; key[1] <= high[1]; key[1]++) {
                if (level > finest_) {
                    rutted_.insert(key);
                }
                const auto found = shown_.find(key);
                if (shows_ruts && found != shown_.end()) {
                    found->second.stale = true;
                }
            }
        }
    }
}

void Terrain::note_changes(const strand_world *world)
{
    bool afresh = false;
    size_t count = 0;
    do {
        tiles_.resize(std::max(count, tiles_.size()));
        count = strand_ground_changes(world, &look_, tiles_.data(),
                                      static_cast<int32_t>(tiles_.size()), &afresh);
    } while (count > tiles_.size());
    if (afresh) {
        rutted_.clear();
        for (auto &each : shown_) {
            each.second.stale = true;
        }
    }
    for (size_t i = 0; i < count; i++) {
        note_tile(tiles_[i]);
    }
}

bool Terrain::divides(const Key &key, strand_vec3 eye) const
{
    const double size = side_of(key[0]);
    const double x = key[1] * size;
    const double y = key[2] * size;
    const double distance =
        std::hypot(gap(eye.x - map_.x, x, x + size), gap(eye.y - map_.y, y, y + size));
    const bool on_map = x < (map_.columns - 1) * map_.spacing && x + size > 0 &&
                        y < (map_.rows - 1) * map_.spacing && y + size > 0;
    // Beyond a map its edge goes on, which matters only close by.
    const double reach = on_map ? ground_reach : 0.25;
    return (map_.heights && key[0] > 0 && distance < reach * size) ||
           (distance < rut_reach * size && rutted_.count(key) != 0);
}

std::set<Terrain::Key> Terrain::choose(strand_vec3 eye) const
{
    const Key middle = key_at(coarsest_, eye.x, eye.y);
    std::vector<Key> open;
    open.reserve(64);
    for (int32_t i = 0; i < 9; i++) {
        open.push_back({coarsest_, middle[1] + i % 3 - 1, middle[2] + i / 3 - 1});
    }
    std::set<Key> chosen;
    while (!open.empty()) {
        const Key key = open.back();
        open.pop_back();
        if (!divides(key, eye)) {
            chosen.insert(key);
            continue;
        }
        for (int32_t i = 0; i < 4; i++) {
            open.push_back({key[0] - 1, 2 * key[1] + i % 2, 2 * key[2] + i / 2});
        }
    }
    return chosen;
}

Mesh Terrain::build(const strand_world *world, const Key &key) const
{
    const double cell = side_of(key[0]) / cells;
    const double x = map_.x + key[1] * side_of(key[0]) - cell;
    const double y = map_.y + key[2] * side_of(key[0]) - cell;
    float base[side * side] = {};
    float heights[side * side] = {};
    uint8_t surfaces[side * side] = {};
    const bool ruts = cell <= rut_cell || key[0] == finest_;
    strand_ground_grid(world, x, y, cell, side, side, false, base, surfaces, nullptr);
    strand_ground_grid(world, x, y, cell, side, side, ruts, heights, nullptr, nullptr);

    Mesh mesh;
    mesh.vertices.reserve(std::size(heights));
    for (int32_t each = 0; each < side * side; each++) {
        const int32_t i = std::clamp(each % side, 1, side - 2);
        const int32_t j = std::clamp(each / side, 1, side - 2);
        const int32_t at = j * side + i;
        // The skirt hangs down over the cracks towards coarser neighbours.
        const double skirt = at == each ? 0 : 2 * cell;
        Color color = surface_colors[std::min<size_t>(surfaces[at], std::size(surface_colors) - 1)];
        const float depth = std::clamp((base[at] - heights[at]) / dark_depth, 0.0F, 1.0F);
        for (size_t part = 0; part < 3; part++) {
            color[part] *= 1 - rut_shade * depth;
        }
        mesh.vertices.push_back(vertex_at(
            {x + i * cell, y + j * cell, heights[at] - skirt},
            {heights[at - 1] - heights[at + 1], heights[at - side] - heights[at + side], 2 * cell},
            color));
    }
    mesh.add_grid(side);
    return mesh;
}

const std::vector<Patch> &Terrain::update(const strand_world *world, strand_vec3 eye)
{
    changes_.clear();
    const strand_ground_map *base = strand_ground_base(world);
    if (!base || !std::isfinite(length_of(eye))) {
        return changes_;
    }
    map_ = *base;
    if (!map_.heights) {
        map_.spacing = map_.soil_grid > 0 ? map_.soil_grid : 1;
    }
    const double finer = map_.soil_grid > 0 ? std::log2(map_.soil_grid / map_.spacing) : 0;
    finest_ = std::min(0, static_cast<int32_t>(std::lround(finer)));
    coarsest_ = std::max(0, static_cast<int32_t>(std::ceil(std::log2(horizon / side_of(0)))));
    note_changes(world);

    const std::set<Key> chosen = choose(strand_position_from(STRAND_UNREAL, eye));
    size_t hidden = free_slots_.size(); // Those beyond are still seen.
    for (auto each = shown_.begin(); each != shown_.end();) {
        if (chosen.count(each->first) != 0) {
            ++each;
        } else {
            free_slots_.push_back(each->second.slot);
            each = shown_.erase(each);
        }
    }
    for (const Key &key : chosen) {
        if (shown_.count(key) == 0) {
            if (free_slots_.empty()) {
                free_slots_.push_back(slots_++);
            }
            shown_[key] = {free_slots_.back(), true};
            free_slots_.pop_back();
        }
        if (Shown &shown = shown_[key]; shown.stale) {
            changes_.push_back({shown.slot, build(world, key)});
            shown.stale = false;
        }
    }
    for (; hidden < free_slots_.size(); hidden++) {
        changes_.push_back({free_slots_[hidden], {}});
    }
    return changes_;
}

} // namespace strand_bridge
