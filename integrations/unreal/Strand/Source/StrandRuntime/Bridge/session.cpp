#include "session.hpp"

#include <strand/figure.h>
#include <strand/save.h>
#include <strand/world.h>

namespace strand_bridge
{
namespace
{

template <typename Def> Def defaults_of(const strand_schema *schema)
{
    Def def;
    strand_defaults(schema, &def, sizeof def);
    return def;
}

bool ok(strand_status status)
{
    return status == STRAND_OK;
}

} // namespace

Session::~Session()
{
    close();
}

bool Session::open(const Setup &setup)
{
    close();
    const std::string file = scenario_file(setup);
    const auto afloat =
        std::count_if(setup.things.begin(), setup.things.end(), [](const Thing &thing) {
            return thing.kind == Kind::boat || thing.kind == Kind::parasail;
        });
    if (file.empty() && afloat > 1) {
        return refuse(
            "the level: a world has one boat, with or without a parasail; remove the others");
    }
    const std::string text = scenario_text(setup);
    std::vector<const char *> overrides;
    overrides.reserve(setup.overrides.size());
    for (const std::string &each : setup.overrides) {
        overrides.push_back(each.c_str());
    }
    auto def = defaults_of<strand_scenario_def>(strand_scenario_schema());
    def.file = file.empty() ? "the level" : file.c_str();
    def.text = file.empty() ? text.c_str() : nullptr;
    def.folder = file.empty() && !setup.folder.empty() ? setup.folder.c_str() : nullptr;
    def.overrides = overrides.data();
    def.override_count = static_cast<int32_t>(overrides.size());
    auto looks = defaults_of<strand_show_def>(strand_show_schema());
    looks.quality = setup.quality;
    auto audio = defaults_of<strand_sound_def>(strand_sound_schema());
    audio.sample_rate = sample_rate;

    if (!ok(strand_scenario_load(&def, &scenario_, &error_)) ||
        !ok(strand_show_create(world(), &looks, &show_, &error_)) ||
        !ok(strand_sound_create(world(), &audio, &sound_, &error_))) {
        close();
        return false;
    }
    shared_sound_ = share_sound(sound_);
    return true;
}

void Session::close()
{
    strand_sound_set_volume(sound_, 0, nullptr);
    shared_sound_.reset();
    strand_show_destroy(show_);
    strand_scenario_destroy(scenario_);
    sound_ = nullptr;
    show_ = nullptr;
    scenario_ = nullptr;
    cursor_ = 0;
    failed_ = false;
}

bool Session::refuse(const std::string &message)
{
    error_.status = STRAND_BAD_INPUT;
    error_.message[message.copy(error_.message, sizeof error_.message - 1)] = '\0';
    return false;
}

const char *Session::error() const
{
    return error_.message;
}

strand_world *Session::world() const
{
    return strand_scenario_world(scenario_);
}

strand_show *Session::show() const
{
    return show_;
}

const char *Session::scene() const
{
    return scenario_ ? strand_scenario_current_scene(scenario_) : "";
}

std::vector<Thing> Session::things() const
{
    const char *const kinds[] = {"vehicle", "boat", "parasail", "drone", "figure"};
    std::vector<Thing> all;
    for (int kind = 0; kind <= static_cast<int>(Kind::figure); kind++) {
        for (int i = 0; const char *name = strand_world_list(world(), kinds[kind], i, nullptr);
             i++) {
            all.push_back({static_cast<Kind>(kind), name, "", {}, 0});
        }
    }
    return all;
}

bool Session::present()
{
    strand_camera listener;
    return ok(strand_show_update(show_, &error_)) &&
           strand_show_camera(show_, STRAND_VIEW_DIRECTED, &listener) &&
           ok(strand_sound_update(sound_, &listener, &error_));
}

bool Session::advance(double elapsed)
{
    if (failed_) {
        return true;
    }
    const strand_status status = strand_world_advance(world(), elapsed, &error_);
    failed_ = status == STRAND_RUN_FAILED;
    strand_sound_set_volume(sound_, ok(status) && elapsed > 0 ? 1 : 0, nullptr);
    return ok(status) && present();
}

bool Session::reset()
{
    if (!ok(strand_world_reset(world(), &error_))) {
        return false;
    }
    failed_ = false;
    return present();
}

bool Session::save(const std::string &path)
{
    strand_save *saved = nullptr;
    const bool done = ok(strand_world_save(world(), &saved, &error_)) &&
                      ok(strand_save_write(saved, path.c_str(), &error_));
    strand_save_destroy(saved);
    return done;
}

bool Session::load(const std::string &path)
{
    strand_save *saved = nullptr;
    const bool done = ok(strand_save_read(path.c_str(), &saved, &error_)) &&
                      ok(strand_world_restore(world(), saved, &error_));
    strand_save_destroy(saved);
    failed_ = failed_ && !done;
    return done && present();
}

const strand_event *Session::next_event()
{
    return strand_event_next(world(), &cursor_);
}

bool Session::get(const std::string &channel, double &value)
{
    strand_channel found = -1;
    const bool known = ok(strand_channel_find(world(), channel.c_str(), &found, &error_));
    value = known ? strand_channel_value(world(), found) : 0;
    return known;
}

bool Session::set(const std::string &channel, double value)
{
    return ok(strand_set(world(), channel.c_str(), value, &error_));
}

bool Session::set_label(const std::string &channel, const std::string &label)
{
    strand_channel found = -1;
    double value = 0;
    return ok(strand_channel_find(world(), channel.c_str(), &found, &error_)) &&
           ok(strand_channel_label_value(world(), found, label.c_str(), &value, &error_)) &&
           ok(strand_channel_set(world(), found, value, &error_));
}

bool Session::pose(const std::string &name, strand_pose &found)
{
    strand_id id = {};
    strand_pose own = {};
    if (ok(strand_world_find(world(), name.c_str(), &id, nullptr)) &&
        strand_figure_settings(world(), id)) {
        const auto read = [&](const char *part) {
            return strand_get(world(), (name + part).c_str());
        };
        const double yaw = read(".yaw");
        own = {{read(".x"), read(".y"), read(".z")},
               rotation_along({std::cos(yaw), std::sin(yaw), 0})};
    } else if (!ok(strand_body_find(world(), name.c_str(), &id, &error_)) ||
               !ok(strand_body_drawn_pose(world(), id, &own, &error_))) {
        return false;
    }
    found = strand_pose_to(STRAND_UNREAL, own);
    return true;
}

bool Session::fly(const std::string &drone, int32_t mission, strand_vec3 location,
                  const std::string &target)
{
    auto def = defaults_of<strand_mission_def>(strand_mission_schema());
    def.kind = mission;
    def.position = strand_position_from(STRAND_UNREAL, location);
    def.target = target.empty() ? nullptr : target.c_str();
    strand_id id;
    return ok(strand_world_find(world(), drone.c_str(), &id, &error_)) &&
           ok(strand_drone_send(world(), id, &def, &error_));
}

bool Session::send(const std::string &figure, strand_vec3 location, double speed)
{
    auto def = defaults_of<strand_errand_def>(strand_errand_schema());
    def.to = strand_position_from(STRAND_UNREAL, location);
    def.speed = speed / centimetres;
    strand_id id;
    return ok(strand_world_find(world(), figure.c_str(), &id, &error_)) &&
           ok(strand_figure_send(world(), id, &def, &error_));
}

bool Session::view(int32_t which, double aspect, View &found) const
{
    strand_camera camera;
    if (!strand_show_camera(show_, which, &camera)) {
        return false;
    }
    found = {strand_pose_to(STRAND_UNREAL, camera.pose),
             2 * std::atan(aspect * std::tan(0.5 * camera.fov)) * degrees_per_radian,
             camera.nearest * centimetres, camera.hides};
    return true;
}

bool Session::choose_view(int32_t which)
{
    return ok(strand_show_set_view(show_, which, &error_));
}

// The mirror is left out, because only the HUD can flip a picture.
void Session::next_view()
{
    int32_t which = show_ ? strand_show_view(show_) : 0;
    do {
        which = strand_view_labels()[which + 1] ? which + 1 : 0;
    } while (show_ && (which == STRAND_VIEW_MIRROR || !choose_view(which)));
}

const strand_sound *Session::sound() const
{
    return sound_;
}

Voice Session::voice(int32_t source) const
{
    return {shared_sound_, source};
}

SoundPlace Session::sound_place(int32_t source) const
{
    const strand_sound_source *found = strand_sound_describe(sound_, source);
    return found ? SoundPlace{found->placed, strand_position_to(STRAND_UNREAL, found->position),
                              found->reach * centimetres}
                 : SoundPlace{};
}

} // namespace strand_bridge
