/* Each CouplingType as Chrono's element between shafts. */
#pragma once

#include "dynamics/bodies.hpp"
#include "dynamics/mechanism.hpp"

namespace strand
{

/* All hold speeds, not angles: a direct solve leaves no drift to correct, and a ratio may change.
 */
class Coupling
{
public:
    using Shafts = std::array<std::shared_ptr<chrono::ChShaft>, 3>;

    struct Saved {
        double value;
        double torques[3];
    };

    Saved saved{};
    CouplingDef def;
    std::shared_ptr<chrono::ChPhysicsItem> item;

    static int shaft_count(CouplingType type)
    {
        if (type == COUPLING_BODY) {
            return 1;
        }
        return type == COUPLING_PLANETARY ? 3 : 2;
    }

    static bool has_body(CouplingType type)
    {
        return type == COUPLING_BODY || type == COUPLING_GEARBOX || type == COUPLING_ANGLED_GEARBOX;
    }

    Coupling(const CouplingDef &given, const Shafts &shafts, const std::shared_ptr<Body> &body)
        : def(given)
    {
        require(shafts[0] != shafts[1] && shafts[0] != shafts[2] &&
                    (!shafts[1] || shafts[1] != shafts[2]),
                "a coupling needs different shafts");
        require(std::isfinite(def.ratio), "a coupling's ratio must be finite");
        chrono::ChVector3d first = to_chrono(vec_unit(def.directions[0]));
        chrono::ChVector3d second = to_chrono(vec_unit(def.directions[1]));
        switch (def.type) {
        case COUPLING_BODY:
            make<chrono::ChShaftBodyRotation>().Initialize(shafts[0], body, first);
            break;
        case COUPLING_GEAR:
            make<chrono::ChShaftsGear>().Initialize(shafts[0], shafts[1]);
            break;
        case COUPLING_GEARBOX:
            make<chrono::ChShaftsGearbox>().Initialize(shafts[0], shafts[1], body, first);
            break;
        case COUPLING_ANGLED_GEARBOX:
            make<chrono::ChShaftsGearboxAngled>().Initialize(shafts[0], shafts[1], body, first,
                                                             second);
            break;
        case COUPLING_PLANETARY:
            make<chrono::ChShaftsPlanetary>().Initialize(shafts[0], shafts[1], shafts[2]);
            break;
        case COUPLING_CLUTCH:
            make<chrono::ChShaftsClutch>().Initialize(shafts[0], shafts[1]);
            break;
        }
        require(item != nullptr, "no such type of coupling");
        set(def.type == COUPLING_CLUTCH ? 0.0 : def.ratio);
    }

    void set(double value)
    {
        saved.value = value;
        if (def.type == COUPLING_PLANETARY) {
            static_cast<chrono::ChShaftsPlanetary &>(*item).SetTransmissionRatioOrdinary(value);
        }
        set_ratio_of<COUPLING_GEAR, chrono::ChShaftsGear>();
        set_ratio_of<COUPLING_GEARBOX, chrono::ChShaftsGearbox>();
        set_ratio_of<COUPLING_ANGLED_GEARBOX, chrono::ChShaftsGearboxAngled>();
        if (def.type != COUPLING_CLUTCH) { /* Its value is a limit, and its row never changes. */
            item->LoadConstraintJacobians();
        }
    }

    void enter(Mechanism &mechanism)
    {
        row = mechanism.add_rows(*item);
        if (auto *three = dynamic_cast<chrono::ChConstraintThree *>(&mechanism.constraint(row))) {
            on_shafts = {three->Get_Cq_a().data(), three->Get_Cq_b().data(),
                         three->Get_Cq_c().data()};
        } else {
            auto &two = static_cast<chrono::ChConstraintTwo &>(mechanism.constraint(row));
            on_shafts = {two.Get_Cq_a().data(), two.Get_Cq_b().data(), nullptr};
        }
        if (def.type == COUPLING_CLUTCH) {
            mechanism.add_limit(row, &saved.value);
        }
    }

    void read_reaction(const Mechanism &mechanism, double inverse_step)
    {
        const double size = mechanism.impulse(row) * inverse_step;
        for (int i = 0; i < shaft_count(def.type); i++) {
            saved.torques[i] = *on_shafts[i] * size;
        }
    }

    void list_memory(Footprint &footprint) const
    {
        footprint.add(saved);
        footprint.add(def.type);
        footprint.add(row);
        footprint.add(on_shafts);
    }

private:
    template <CouplingType type, class Element> void set_ratio_of()
    {
        if (def.type == type) {
            static_cast<Element &>(*item).SetTransmissionRatio(saved.value);
        }
    }

    template <class Element> Element &make()
    {
        item = std::make_shared<Element>();
        return static_cast<Element &>(*item);
    }

    unsigned row = 0;
    std::array<const double *, 3> on_shafts{};
};

} // namespace strand
