#include "hud.hpp"

namespace strand_bridge
{
namespace
{

constexpr double quarter_turn = 0.5 * half_turn;
constexpr double segment_angle = 0.13; // rad
constexpr int corner_segments = 4;

// Roboto, the engine's font, in ems.
constexpr float line_height = 1.17F;
constexpr float ascent = 0.93F;

// A canvas takes linear colours.
Color linear(const float *srgb)
{
    Color color = {0, 0, 0, srgb[3]};
    for (size_t i = 0; i < 3; i++) {
        color[i] =
            srgb[i] <= 0.04045F ? srgb[i] / 12.92F : std::pow((srgb[i] + 0.055F) / 1.055F, 2.4F);
    }
    return color;
}

// The angle is clockwise from straight up.
void add_point(Stroke &stroke, double x, double y, double radius, double angle)
{
    stroke.triangles.vertices.push_back(
        {{x + radius * std::sin(angle), y - radius * std::cos(angle), 0}, {}, 0, 0, stroke.color});
}

// Four rounded corners, clockwise. The first begins at `start`.
void add_rounded(Stroke &stroke, const std::array<double, 8> &centres, double radius, double start)
{
    Mesh &mesh = stroke.triangles;
    const auto first = static_cast<uint32_t>(mesh.vertices.size());
    for (size_t corner = 0; corner < 4; corner++) {
        for (int i = 0; i <= corner_segments; i++) {
            const double quarters = static_cast<double>(corner) + 1.0 * i / corner_segments;
            add_point(stroke, centres[2 * corner], centres[2 * corner + 1], radius,
                      start + quarters * quarter_turn);
        }
    }
    for (uint32_t i = first + 2; i < mesh.vertices.size(); i++) {
        mesh.indices.insert(mesh.indices.end(), {first, i - 1, i});
    }
}

void add_box(Stroke &stroke, const strand_hud_item &box)
{
    const double radius = std::max(0.0F, std::min({box.radius, box.width / 2, box.height / 2}));
    const double left = box.x + radius;
    const double right = box.x + box.width - radius;
    const double top = box.y + radius;
    const double bottom = box.y + box.height - radius;
    add_rounded(stroke, {right, top, right, bottom, left, bottom, left, top}, radius, 0);
}

void add_line(Stroke &stroke, const strand_hud_item &line)
{
    const double x = line.x + line.width;
    const double y = line.y + line.height;
    add_rounded(stroke, {x, y, x, y, line.x, line.y, line.x, line.y}, 0.5 * line.thickness,
                std::atan2(line.height, line.width));
}

void add_arc(Stroke &stroke, const strand_hud_item &arc)
{
    const int segments =
        1 + static_cast<int>(std::min<double>(arc.sweep, 2 * half_turn) / segment_angle);
    for (int i = 0; i <= segments; i++) {
        const double angle = arc.start + static_cast<double>(arc.sweep) * i / segments;
        const auto next = static_cast<uint32_t>(stroke.triangles.vertices.size());
        add_point(stroke, arc.x, arc.y, arc.radius - 0.5 * arc.thickness, angle);
        add_point(stroke, arc.x, arc.y, arc.radius + 0.5 * arc.thickness, angle);
        if (i > 0) {
            stroke.triangles.add_quad(next - 2, next - 1, next + 1, next);
        }
    }
}

} // namespace

bool build_hud(const Session &session, int32_t width, int32_t height, double frame_ms,
               std::vector<Stroke> &strokes)
{
    strand_hud_def def;
    strand_defaults(strand_hud_schema(), &def, sizeof def);
    def.width = width;
    def.height = height;
    def.frame_ms = frame_ms;
    def.scene = session.scene();
    const strand_hud_item *items = nullptr;
    int32_t count = 0;
    strokes.clear();
    if (strand_show_hud(session.show(), &def, &items, &count, nullptr) != STRAND_OK) {
        return false;
    }
    for (int32_t i = 0; i < count; i++) {
        if (strokes.empty() || strokes.back().is_text || strokes.back().is_inset) {
            strokes.emplace_back();
        }
        Stroke &stroke = strokes.back();
        const strand_hud_item &item = items[i];
        stroke.item = item;
        stroke.color = linear(item.color);
        stroke.is_text = item.shape == STRAND_HUD_TEXT;
        stroke.is_inset = item.shape == STRAND_HUD_INSET;
        if (item.shape == STRAND_HUD_BOX) {
            add_box(stroke, item);
        } else if (item.shape == STRAND_HUD_LINE) {
            add_line(stroke, item);
        } else if (item.shape == STRAND_HUD_ARC) {
            add_arc(stroke, item);
        }
    }
    return true;
}

TextPlace place_text(const strand_hud_item &item, float width, float height)
{
    const float scale = height > 0 ? item.height * line_height / height : 1;
    const float share = item.align == STRAND_ALIGN_RIGHT    ? 1
                        : item.align == STRAND_ALIGN_CENTER ? 0.5F
                                                            : 0;
    return {item.x - share * width * scale, item.y - ascent * item.height, scale};
}

} // namespace strand_bridge
