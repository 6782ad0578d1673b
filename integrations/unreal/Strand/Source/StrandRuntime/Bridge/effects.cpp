#include "effects.hpp"

#include <strand/weather.h>
#include <strand/world.h>

namespace strand_bridge
{
namespace
{

constexpr int sea_reach = 64; // lines of the grid on each side of the eye
constexpr int sea_side = 2 * sea_reach + 1;
constexpr int even_lines = 36;
constexpr double sea_cell = 0.8;      // m between those
constexpr double sea_growth = 1.28;   // of each cell beyond them, which reaches 3.7 km
constexpr double foam_lift = 0.04;    // m
constexpr double streak_time = 0.015; // s over which a drop is drawn out
constexpr size_t spray_step = 256;
constexpr double widest_cone_deg = 80;

// The lines of the sea's grid along one axis.
struct Lines {
    double at[sea_side];
    double cell[sea_side];
};

Lines lines_about(double eye)
{
    Lines lines = {};
    const double middle = std::round(eye / sea_cell) * sea_cell;
    double offset = 0;
    double cell = sea_cell;
    for (int i = 0; i <= sea_reach; i++) {
        lines.at[sea_reach - i] = middle - offset;
        lines.at[sea_reach + i] = middle + offset;
        lines.cell[sea_reach - i] = lines.cell[sea_reach + i] = cell;
        cell *= i < even_lines ? 1 : sea_growth;
        offset += cell;
    }
    return lines;
}

// A wave is a product of one such factor for each axis, so a vertex needs no sine of its own. It
// fades where the growing cells could no longer follow it.
struct Phases {
    double sine[sea_side];
    double cosine[sea_side];
};

Phases phases_along(const Lines &lines, double wavenumber, double phase)
{
    Phases phases = {};
    for (int i = 0; i < sea_side; i++) {
        const double share =
            std::clamp(2 - std::abs(wavenumber) * (lines.cell[i] - sea_cell), 0.0, 1.0);
        phases.sine[i] = share * std::sin(wavenumber * lines.at[i] + phase);
        phases.cosine[i] = share * std::cos(wavenumber * lines.at[i] + phase);
    }
    return phases;
}

// `at` and `streak` are in Unreal's frame, and `size` in metres.
Instance facing(strand_vec3 eye, strand_vec3 at, strand_vec3 streak, double size,
                const std::array<float, 5> &data)
{
    const strand_quat q = rotation_along({eye.x - at.x, eye.y - at.y, eye.z - at.z});
    const strand_vec3 seen = rotated({q.w, -q.x, -q.y, -q.z}, streak);
    const double roll = 0.5 * std::atan2(seen.z, seen.y);
    const double c = std::cos(roll);
    const double s = std::sin(roll);
    return {{at, {q.w * c - q.x * s, q.x * c + q.w * s, q.y * c + q.z * s, q.z * c - q.y * s}},
            {size, size + std::hypot(seen.y, seen.z) / centimetres, size},
            data};
}

} // namespace

void build_sea(const strand_world *world, strand_vec3 eye, Mesh &mesh)
{
    const strand_sea_def *sea = strand_sea_settings(world);
    if (!sea) {
        mesh.clear();
        return;
    }
    const strand_vec3 middle = strand_position_from(STRAND_UNREAL, eye);
    const Lines xs = lines_about(middle.x);
    const Lines ys = lines_about(middle.y);
    mesh.vertices.resize(size_t{sea_side} * sea_side);
    for (size_t i = 0; i < mesh.vertices.size(); i++) {
        mesh.vertices[i] = {
            {xs.at[i % sea_side], ys.at[i / sea_side], sea->level}, {0, 0, 1}, 0, 0, {}};
    }
    const strand_wave *waves = nullptr;
    const int32_t count = strand_sea_waves(world, &waves);
    for (int32_t w = 0; w < count; w++) {
        const strand_wave &wave = waves[w];
        const Phases x =
            phases_along(xs, wave.kx, wave.phase - wave.frequency * strand_world_drawn_time(world));
        const Phases y = phases_along(ys, wave.ky, 0);
        Vertex *vertex = mesh.vertices.data();
        for (int j = 0; j < sea_side; j++) {
            for (int i = 0; i < sea_side; i++, vertex++) {
                const double slope =
                    wave.amplitude * (x.cosine[i] * y.cosine[j] - x.sine[i] * y.sine[j]);
                vertex->position.z +=
                    wave.amplitude * (x.sine[i] * y.cosine[j] + x.cosine[i] * y.sine[j]);
                vertex->normal.x -= wave.kx * slope;
                vertex->normal.y -= wave.ky * slope;
            }
        }
    }
    for (Vertex &vertex : mesh.vertices) {
        vertex = vertex_at(vertex.position, vertex.normal, {1, 1, 1, 1});
    }
    if (mesh.indices.empty()) {
        mesh.add_grid(sea_side);
    }
}

void build_wakes(const strand_world *world, const strand_show *show, Mesh &mesh)
{
    mesh.clear();
    const strand_mark *marks = nullptr;
    const int32_t count = strand_show_wakes(show, &marks);
    for (int32_t m = 0; m < count; m++) {
        const strand_mark &mark = marks[m];
        const strand_vec3 left = strand_scaled(
            unit_of({mark.from[1] - mark.to[1], mark.to[0] - mark.from[0], 0}), 0.5 * mark.width);
        const auto first = static_cast<uint32_t>(mesh.vertices.size());
        for (int corner = 0; corner < 4; corner++) {
            const float *end = corner == 1 || corner == 2 ? mark.to : mark.from;
            const float across = corner < 2 ? -1.0F : 1.0F;
            const double x = end[0] + across * left.x;
            const double y = end[1] + across * left.y;
            strand_sea_point sea = {};
            strand_sea_sample(world, x, y, strand_world_drawn_time(world), &sea, nullptr);
            mesh.vertices.push_back(
                vertex_at({x, y, sea.height + foam_lift}, sea.normal, {1, 1, 1, mark.strength}));
            mesh.vertices.back().u = across;
        }
        mesh.add_quad(first, first + 1, first + 2, first + 3);
    }
}

Mesh particle_mesh()
{
    Mesh mesh;
    const float corners[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    for (const auto &corner : corners) {
        mesh.vertices.push_back(
            vertex_at({0, 0.5 * corner[0], 0.5 * corner[1]}, {1, 0, 0}, {1, 1, 1, 1}));
        mesh.vertices.back().u = corner[0];
        mesh.vertices.back().v = corner[1];
    }
    mesh.add_quad(0, 1, 2, 3);
    return mesh;
}

void build_spray(const strand_show *show, strand_vec3 eye, std::vector<Instance> &spray)
{
    spray.clear();
    const strand_particle *particles = nullptr;
    const int32_t count = strand_show_particles(show, &particles);
    for (int32_t i = 0; i < count; i++) {
        const strand_particle &each = particles[i];
        const strand_vec3 velocity = strand_velocity_to(STRAND_UNREAL, vector_of(each.velocity));
        spray.push_back(
            facing(eye, strand_position_to(STRAND_UNREAL, vector_of(each.position)),
                   strand_scaled(velocity, each.kind == STRAND_PARTICLE_DROP ? streak_time : 0),
                   each.diameter,
                   {each.color[0], each.color[1], each.color[2], each.color[3],
                    static_cast<float>(each.kind)}));
    }
    const strand_droplet *droplets = nullptr;
    const int32_t wet =
        strand_show_view(show) == STRAND_VIEW_DRIVER ? strand_show_droplets(show, &droplets) : 0;
    for (int32_t i = 0; i < wet; i++) {
        const strand_droplet &each = droplets[i];
        spray.push_back(facing(eye, strand_position_to(STRAND_UNREAL, vector_of(each.position)), {},
                               2.0 * each.radius, {1, 1, 1, each.opacity, STRAND_PARTICLE_BUBBLE}));
    }
    const auto away = [eye](const Instance &each) {
        const strand_vec3 at = each.pose.position;
        return length_of({at.x - eye.x, at.y - eye.y, at.z - eye.z});
    };
    std::sort(spray.begin(), spray.end(),
              [&away](const Instance &a, const Instance &b) { return away(a) > away(b); });
    const Instance unseen = {{eye, {1, 0, 0, 0}}, {1e-3, 1e-3, 1e-3}, {}};
    spray.resize((spray.size() + spray_step - 1) / spray_step * spray_step, unseen);
}

void build_lamps(const strand_show *show, std::vector<Lamp> &lamps)
{
    lamps.clear();
    const strand_light *lights = nullptr;
    const int32_t count = strand_show_lights(show, &lights);
    for (int32_t i = 0; i < count; i++) {
        const strand_light &light = lights[i];
        const float most = std::max({light.color[0], light.color[1], light.color[2], 1e-9F});
        const auto outer = static_cast<float>(light.half_azimuth * degrees_per_radian);
        lamps.push_back({strand_pose_to(STRAND_UNREAL, {vector_of(light.position),
                                                        rotation_along(vector_of(light.forward))}),
                         {light.color[0] / most, light.color[1] / most, light.color[2] / most, 1},
                         most * noon_lux,
                         static_cast<float>(light.range * centimetres),
                         outer * (1 - light.softness),
                         outer,
                         outer > widest_cone_deg});
    }
}

Daylight daylight_of(const strand_world *world)
{
    strand_vec3 sun = {0, 0, 1};
    strand_vec3 moon = {0, 0, -1};
    strand_sky_directions(world, &sun, &moon, nullptr);
    return {strand_rotation_to(STRAND_UNREAL, rotation_along(strand_scaled(sun, -1))),
            strand_rotation_to(STRAND_UNREAL, rotation_along(strand_scaled(moon, -1)))};
}

} // namespace strand_bridge
