// From keys and a gamepad to the inputs of one vehicle or boat.
#pragma once

#include "session.hpp"

namespace strand_bridge
{

enum Action {
    key_steering, // positive to the right, as is the stick
    key_throttle,
    key_brake,
    stick_steering,
    trigger_throttle,
    trigger_brake,
    orbit_turn,
    orbit_rise,
    toggle_reverse, // From here on they act once for each press.
    toggle_locks,
    hand_over,
    next_camera,
    directed_camera,
    reset_world,
    action_count
};

struct Binding {
    Action action;
    const char *key; // Unreal's name for it
    bool negated;
};

const std::vector<Binding> &default_bindings();

using Demand = std::array<double, action_count>;

class Driver
{
public:
    // Once in each frame, before the world advances. Any touch of the controls takes the wheel.
    void drive(Session &session, const std::string &name, const Demand &demand, double elapsed);

private:
    void press(Session &session, const std::string &name, Action action);

    Demand before_ = {};
    bool has_wheel_ = false;
};

} // namespace strand_bridge
