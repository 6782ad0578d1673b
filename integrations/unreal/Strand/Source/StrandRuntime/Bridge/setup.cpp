#include "setup.hpp"

#include "geometry.hpp"

namespace strand_bridge
{
namespace
{

// In millionths, because the host's locale decides how a fraction is printed. What is no number
// becomes a text, which the scenario refuses by its key.
std::string number(double value)
{
    return std::abs(value) < 1e12 ? std::to_string(std::llround(value * 1e6)) + "e-6"
                                  : "\"not a number\"";
}

std::string quoted(const std::string &text)
{
    std::string out = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (code < ' ' || letter == '"' || letter == '\\') {
            const char *digits = "0123456789abcdef";
            out += {'\\', 'u', '0', '0', digits[code / 16], digits[code % 16]};
        } else {
            out += letter;
        }
    }
    return out + '"';
}

// Without a height, a vehicle rests on the ground.
std::string place(const Thing &thing)
{
    const strand_vec3 at = strand_position_from(STRAND_UNREAL, thing.location);
    return "\"position\":[" + number(at.x) + "," + number(at.y) +
           (thing.kind == Kind::vehicle ? "" : "," + number(at.z)) +
           "],\"heading_deg\":" + number(strand_steering_from(STRAND_UNREAL, thing.yaw_deg));
}

std::string list(const Setup &setup, Kind kind, const char *key, const char *variant_key)
{
    std::string items;
    for (const Thing &thing : setup.things) {
        if (thing.kind == kind) {
            items += items.empty() ? "{" : ",{";
            items += variant_key ? quoted(variant_key) + ":" + quoted(thing.variant) + "," : "";
            items += "\"name\":" + quoted(thing.name) + "," + place(thing) + "}";
        }
    }
    return items.empty() ? "" : "," + quoted(key) + ":[" + items + "]";
}

} // namespace

std::string scenario_file(const Setup &setup)
{
    const std::string &name = setup.scenario;
    if (name.empty() || name[0] == '/' || name[0] == '\\' || name.find(':') == 1) {
        return name;
    }
    char own[4096];
    if (name.find_first_of("./\\") == std::string::npos &&
        strand_share_path("strand/scenarios/", own, sizeof own, nullptr) == STRAND_OK) {
        return own + name + ".lua";
    }
    return setup.folder.empty() ? name : setup.folder + "/" + name;
}

std::string scenario_text(const Setup &setup)
{
    const char *const grounds[] = {"{}", R"({"soil":"dune"})", R"({"soil":"beach"})",
                                   R"({"soil":"firm"})", R"({"island":{}})"};
    std::string text = "{\"time_of_day\":" + number(setup.time_of_day) +
                       ",\"ground\":" + grounds[static_cast<int>(setup.ground)];
    if (setup.sea) {
        text += ",\"sea\":{\"level\":" + number(setup.sea_level / centimetres) +
                ",\"swell\":" + number(setup.swell / centimetres) + "}";
    }
    for (const Thing &thing : setup.things) {
        if (thing.kind == Kind::boat) {
            text += ",\"boat\":{\"name\":" + quoted(thing.name) + "," + place(thing) + "}";
        } else if (thing.kind == Kind::parasail) {
            text += ",\"boat\":{" + place(thing) +
                    "},\"parasail\":{\"name\":" + quoted(thing.name) + "}";
        }
    }
    return text + list(setup, Kind::vehicle, "vehicles", "preset") +
           list(setup, Kind::drone, "drones", nullptr) +
           list(setup, Kind::figure, "figures", "kind") + "}";
}

} // namespace strand_bridge
