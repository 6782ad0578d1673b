// What the bridge hands to the engine. All of it is in Unreal's frame, in centimetres.
#pragma once

#include <strand/conventions.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace strand_bridge
{

constexpr double half_turn = 3.14159265358979323846;
constexpr double degrees_per_radian = 180.0 / half_turn;
constexpr double centimetres = 100.0;

// The sun's intensity in the level. Lamps and emission are measured against it.
constexpr float noon_lux = 10.0F;

using Color = std::array<float, 4>; // linear

struct Vertex {
    strand_vec3 position;
    strand_vec3 normal;
    float u, v;
    Color color; // The fourth is roughness, or the opacity of foam and of the HUD.
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices;

    void clear()
    {
        vertices.clear();
        indices.clear();
    }

    // The corners are counter-clockwise from the front.
    void add_quad(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
    {
        indices.insert(indices.end(), {a, b, c, a, c, d});
    }

    // For side × side vertices, row by row towards strand's +X and +Y.
    void add_grid(uint32_t side)
    {
        for (uint32_t corner = 0; corner < side * (side - 1); corner++) {
            if (corner % side != side - 1) {
                add_quad(corner, corner + 1, corner + side + 1, corner + side);
            }
        }
    }
};

// Materials read `data` as per-instance custom data: a colour, an opacity and one number more.
struct Instance {
    strand_pose pose;
    strand_vec3 scale;
    std::array<float, 5> data;
};

inline strand_vec3 vector_of(const float *xyz)
{
    return {xyz[0], xyz[1], xyz[2]};
}

inline double length_of(strand_vec3 v)
{
    return std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

inline strand_vec3 unit_of(strand_vec3 v)
{
    const double length = length_of(v);
    return length > 0 ? strand_scaled(v, 1 / length) : strand_vec3{0, 0, 1};
}

// Takes strand's frame.
inline Vertex vertex_at(strand_vec3 position, strand_vec3 normal, const Color &color)
{
    return {strand_position_to(STRAND_UNREAL, position),
            strand_direction_to(STRAND_UNREAL, unit_of(normal)), 0, 0, color};
}

// Turns X along the direction, without roll.
inline strand_quat rotation_along(strand_vec3 direction)
{
    const double yaw = 0.5 * std::atan2(direction.y, direction.x);
    const double dip = 0.5 * std::atan2(-direction.z, std::hypot(direction.x, direction.y));
    return {std::cos(yaw) * std::cos(dip), -std::sin(yaw) * std::sin(dip),
            std::cos(yaw) * std::sin(dip), std::sin(yaw) * std::cos(dip)};
}

inline strand_vec3 rotated(strand_quat q, strand_vec3 v)
{
    const strand_vec3 t = {2 * (q.y * v.z - q.z * v.y), 2 * (q.z * v.x - q.x * v.z),
                           2 * (q.x * v.y - q.y * v.x)};
    return {v.x + q.w * t.x + q.y * t.z - q.z * t.y, v.y + q.w * t.y + q.z * t.x - q.x * t.z,
            v.z + q.w * t.z + q.x * t.y - q.y * t.x};
}

} // namespace strand_bridge
