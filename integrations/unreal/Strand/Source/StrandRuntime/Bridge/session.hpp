// A scenario with its show and its sound, for as long as a level plays. Arguments and results are
// in Unreal's frame, but channels keep strand's units. While it is closed, every call fails
// harmlessly.
#pragma once

#include "geometry.hpp"
#include "setup.hpp"
#include "voice.hpp"

#include <strand/channel.h>
#include <strand/drone.h>
#include <strand/event.h>
#include <strand/scenario.h>

namespace strand_bridge
{

struct View {
    strand_pose pose;
    double fov_deg; // from left to right, as Unreal counts it
    double nearest;
    uint32_t hides; // strand_instance_flags
};

struct SoundPlace {
    bool placed;
    strand_vec3 location;
    double reach;
};

class Session
{
public:
    Session() = default;
    Session(const Session &) = delete;
    Session &operator=(const Session &) = delete;
    ~Session();

    bool open(const Setup &setup);
    void close();

    // Why the last call that returned false did so.
    const char *error() const;

    strand_world *world() const;
    strand_show *show() const;
    const char *scene() const;
    std::vector<Thing> things() const; // with their kinds and names

    // Steps, and brings show and sound up to date. With 0 it pauses, and the sound fades. A world
    // that has failed stays as it is until a reset or a load, and fails only once.
    bool advance(double elapsed);
    bool reset();
    bool save(const std::string &path);
    bool load(const std::string &path);

    // Each event once; then NULL.
    const strand_event *next_event();

    bool get(const std::string &channel, double &value);
    bool set(const std::string &channel, double value);
    bool set_label(const std::string &channel, const std::string &label);

    // Of a body or a figure.
    bool pose(const std::string &name, strand_pose &found);
    bool fly(const std::string &drone, int32_t mission, strand_vec3 location,
             const std::string &target);
    bool send(const std::string &figure, strand_vec3 location, double speed);

    // False if the world lacks it. STRAND_VIEW_DIRECTED gives the main picture's.
    bool view(int32_t which, double aspect, View &found) const;
    bool choose_view(int32_t which);
    void next_view();

    const strand_sound *sound() const;
    Voice voice(int32_t source) const;
    SoundPlace sound_place(int32_t source) const;

private:
    bool refuse(const std::string &message);
    bool present();

    strand_scenario *scenario_ = nullptr;
    strand_show *show_ = nullptr;
    strand_sound *sound_ = nullptr; // belongs to `shared_sound_`
    std::shared_ptr<SharedSound> shared_sound_;
    strand_error error_ = {};
    uint64_t cursor_ = 0;
    bool failed_ = false;
};

} // namespace strand_bridge
