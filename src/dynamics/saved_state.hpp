/* A model's state as a row of doubles. Jacobians and contacts follow from it, so they are left out.
 */
#pragma once

#include "dynamics/model.hpp"

#include <cstring>

namespace strand
{

struct SavedFixedBody {
    Pose pose;
    Vec3 velocity, angular_velocity;
};

struct SavedShaft {
    double speed, torque;
};

inline size_t state_size(const Model &model)
{
    return model.moving_count * sizeof(Body::Saved) +
           (model.bodies.size() - model.moving_count) * sizeof(SavedFixedBody) +
           model.joints.size() * sizeof(Joint::Saved) + model.shafts.size() * sizeof(SavedShaft) +
           model.couplings.size() * sizeof(Coupling::Saved);
}

template <class Record> void put(char *&bytes, const Record &record)
{
    std::memcpy(bytes, &record, sizeof record);
    bytes += sizeof record;
}

template <class Record> Record take(const char *&bytes)
{
    Record record;
    std::memcpy(&record, bytes, sizeof record);
    bytes += sizeof record;
    return record;
}

inline SavedFixedBody saved_fixed_body(const BodyState &state)
{
    return {state.pose, state.velocity, state.angular_velocity};
}

inline void save_state(const Model &model, char *bytes)
{
    for (size_t i = 0; i < model.bodies.size(); i++) {
        if (model.bodies[i]->IsFixed()) {
            put(bytes, saved_fixed_body(model.states[i]));
        } else {
            put(bytes, model.bodies[i]->save(model.states[i]));
        }
    }
    for (const Joint &joint : model.joints) {
        put(bytes, joint.saved);
    }
    for (const auto &shaft : model.shafts) {
        put(bytes, SavedShaft{shaft->GetPosDt(), shaft->GetAppliedLoad()});
    }
    for (const Coupling &coupling : model.couplings) {
        put(bytes, coupling.saved);
    }
}

inline bool state_is_finite(const char *bytes, size_t size)
{
    bool finite = true;
    for (size_t i = 0; i < size / sizeof(double); i++) {
        finite &= std::isfinite(take<double>(bytes));
    }
    return finite;
}

inline void restore_state(Model &model, const char *bytes)
{
    for (size_t i = 0; i < model.bodies.size(); i++) {
        if (!model.bodies[i]->IsFixed()) {
            model.bodies[i]->restore(take<Body::Saved>(bytes), model.states[i]);
            continue;
        }
        const SavedFixedBody present = saved_fixed_body(model.states[i]);
        const auto saved = take<SavedFixedBody>(bytes);
        if (std::memcmp(&saved, &present, sizeof saved) != 0) {
            model.place(static_cast<BodyIndex>(i), saved.pose, saved.velocity,
                        saved.angular_velocity);
        }
    }
    for (Joint &joint : model.joints) {
        joint.saved = take<Joint::Saved>(bytes);
        joint.set_drive(joint.saved.drive);
    }
    for (const auto &shaft : model.shafts) {
        const auto saved = take<SavedShaft>(bytes);
        shaft->SetPos(0.0);
        shaft->SetPosDt(saved.speed);
        shaft->SetAppliedLoad(saved.torque);
    }
    for (Coupling &coupling : model.couplings) {
        coupling.saved = take<Coupling::Saved>(bytes);
        coupling.set(coupling.saved.value);
    }
    model.joints_current = false;
    model.collision.forget_contacts();
}

} // namespace strand
