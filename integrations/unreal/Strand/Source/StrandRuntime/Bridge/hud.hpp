// The show's instruments as what a canvas can draw: triangles, texts and pictures.
#pragma once

#include "session.hpp"

namespace strand_bridge
{

// Draw the triangles, and then the text or the inset if there is one.
struct Stroke {
    Mesh triangles; // in pixels from the top left corner
    strand_hud_item item;
    Color color; // the item's
    bool is_text, is_inset;
};

// Shapes that follow each other share a stroke.
bool build_hud(const Session &session, int32_t width, int32_t height, double frame_ms,
               std::vector<Stroke> &strokes);

struct TextPlace {
    float x, y; // of its top left corner
    float scale;
};

// For a text that the engine's font draws that wide and high at a scale of 1.
TextPlace place_text(const strand_hud_item &item, float width, float height);

} // namespace strand_bridge
