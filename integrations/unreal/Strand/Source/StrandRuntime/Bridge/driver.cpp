#include "driver.hpp"

#include <strand/assists.h>

namespace strand_bridge
{
namespace
{

constexpr double dead_zone = 0.15; // Sticks rest off centre, and must not take the wheel.
constexpr double trigger_dead_zone = 0.05;
constexpr double press_rate = 2.0; // of a control's travel in a second, under a key
constexpr double release_rate = 5.0;
constexpr double half_lock_speed = 11.0; // m/s at which a key steers half as far as at rest
constexpr double orbit_rate = 2.0;       // rad/s

double live(double axis, double dead)
{
    const double travel = (std::abs(axis) - dead) / (1 - dead);
    return travel > 0 ? std::copysign(std::min(travel, 1.0), axis) : 0;
}

// NaN if the thing has no such channel.
double value_of(const Session &session, const std::string &channel)
{
    return strand_get(session.world(), channel.c_str());
}

bool is_automatic(const Session &session, const std::string &name)
{
    return value_of(session, name + ".autopilot") > 0 || value_of(session, "inputs." + name) > 0;
}

// The autopilot drives if there is one, or else the driver's log.
void make_automatic(Session &session, const std::string &name, bool automatic)
{
    if (automatic == is_automatic(session, name)) {
        return;
    }
    const bool piloted = session.set(name + ".autopilot", automatic ? 1 : 0);
    session.set("inputs." + name, automatic && !piloted ? 1 : 0);
}

// An analogue control acts at once. A key moves it gradually.
void move(Session &session, const std::string &channel, double analogue, double key, double elapsed)
{
    const double now = value_of(session, channel);
    const double most = elapsed * ((key - now) * now < 0 ? release_rate : press_rate);
    session.set(channel, analogue != 0 ? analogue : now + std::clamp(key - now, -most, most));
}

} // namespace

const std::vector<Binding> &default_bindings()
{
    static const std::vector<Binding> bindings = {
        {key_steering, "D", false},
        {key_steering, "Right", false},
        {key_steering, "A", true},
        {key_steering, "Left", true},
        {key_throttle, "W", false},
        {key_throttle, "Up", false},
        {key_brake, "S", false},
        {key_brake, "Down", false},
        {stick_steering, "Gamepad_LeftX", false},
        {trigger_throttle, "Gamepad_RightTriggerAxis", false},
        {trigger_brake, "Gamepad_LeftTriggerAxis", false},
        {orbit_turn, "Gamepad_RightX", true},
        {orbit_rise, "Gamepad_RightY", false},
        {toggle_reverse, "R", false},
        {toggle_reverse, "Gamepad_FaceButton_Right", false},
        {toggle_locks, "L", false},
        {toggle_locks, "Gamepad_FaceButton_Left", false},
        {hand_over, "Enter", false},
        {hand_over, "Gamepad_FaceButton_Bottom", false},
        {next_camera, "C", false},
        {next_camera, "Gamepad_FaceButton_Top", false},
        {directed_camera, "V", false},
        {directed_camera, "Gamepad_RightThumbstick", false},
        {reset_world, "Home", false},
        {reset_world, "Gamepad_Special_Left", false}};
    return bindings;
}

void Driver::press(Session &session, const std::string &name, Action action)
{
    if (action == toggle_reverse) {
        const bool reversing = value_of(session, name + ".selector") == +STRAND_SELECTOR_REVERSE;
        has_wheel_ = true;
        make_automatic(session, name, false);
        session.set(name + ".selector",
                    reversing ? STRAND_SELECTOR_DRIVE : STRAND_SELECTOR_REVERSE);
    } else if (action == toggle_locks) {
        session.set(name + ".locks", value_of(session, name + ".locks") == 0 ? 1 : 0);
    } else if (action == hand_over) {
        has_wheel_ = is_automatic(session, name);
        make_automatic(session, name, !has_wheel_);
        has_wheel_ = !is_automatic(session, name);
    } else if (action == next_camera) {
        session.next_view();
    } else if (action == directed_camera) {
        session.choose_view(STRAND_VIEW_DIRECTED);
    } else {
        session.reset();
        has_wheel_ = false;
    }
}

void Driver::drive(Session &session, const std::string &name, const Demand &demand, double elapsed)
{
    for (int action = toggle_reverse; action < action_count; action++) {
        if (demand[action] > 0.5 && before_[action] <= 0.5) {
            press(session, name, static_cast<Action>(action));
        }
    }
    before_ = demand;
    strand_show_orbit(session.show(), live(demand[orbit_turn], dead_zone) * orbit_rate * elapsed,
                      live(demand[orbit_rise], dead_zone) * orbit_rate * elapsed, 1);

    Demand held = {};
    for (int action = 0; action <= trigger_brake; action++) {
        held[action] =
            live(demand[action], action == stick_steering ? dead_zone : trigger_dead_zone);
    }
    if (held != Demand{}) {
        make_automatic(session, name, false);
        has_wheel_ = true;
    }
    // A scene or a load may have given it away.
    has_wheel_ = has_wheel_ && !is_automatic(session, name);
    if (!has_wheel_) {
        return;
    }
    const bool is_boat = std::isnan(value_of(session, name + ".brake"));
    const double pace = is_boat ? 0 : value_of(session, name + ".speed") / half_lock_speed;
    const double stick = strand_steering_from(STRAND_UNREAL, held[stick_steering]);
    move(session, name + ".steering", stick * std::abs(stick),
         strand_steering_from(STRAND_UNREAL, held[key_steering]) / (1 + pace * pace), elapsed);
    const double astern = is_boat ? 1 : 0;
    move(session, name + ".throttle", held[trigger_throttle] - astern * held[trigger_brake],
         held[key_throttle] - astern * held[key_brake], elapsed);
    if (!is_boat) {
        move(session, name + ".brake", held[trigger_brake], held[key_brake], elapsed);
    }
}

} // namespace strand_bridge
