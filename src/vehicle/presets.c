/* The wheeled vehicles in Chrono's data, each with the engine, transmission and tyres that lie
 * beside it there. */
#include "base/vec.h"

#include <strand/vehicle.h>

#define HMMWV_PARTS                                                \
    "hmmwv/powertrain/HMMWV_EngineShafts.json",                    \
        "hmmwv/powertrain/HMMWV_AutomaticTransmissionShafts.json", \
        "hmmwv/tire/HMMWV_TMeasyTire.json", "hmmwv/tire/HMMWV_TMeasyTire.json", 8
#define MAN_PARTS                                                         \
    "MAN_Kat1/powertrain/MAN_7t_EngineSimpleMap.json",                    \
        "MAN_Kat1/powertrain/MAN_7t_AutomaticTransmissionSimpleMap.json", \
        "MAN_Kat1/tire/MAN_5t_TMeasyTire.json", "MAN_Kat1/tire/MAN_5t_TMeasyTire.json", 8
#define UAZ_PARTS                                                    \
    "uaz/powertrain/UAZBUS_EngineSimpleMap.json",                    \
        "uaz/powertrain/UAZBUS_AutomaticTransmissionSimpleMap.json", \
        "uaz/tire/UAZBUS_TMeasyTireFront.json", "uaz/tire/UAZBUS_TMeasyTireRear.json", 4
#define GENERIC_PARTS                                                                              \
    "generic/powertrain/EngineShafts.json", "generic/powertrain/AutomaticTransmissionShafts.json", \
        "generic/tire/FialaTire.json", "generic/tire/FialaTire.json", 6

static const strand_preset presets[] = {
    {"hmmwv", "hmmwv/vehicle/HMMWV_Vehicle_4WD.json", "HMMWV, four-wheel drive", HMMWV_PARTS},
    {"hmmwv_2wd", "hmmwv/vehicle/HMMWV_Vehicle.json", "HMMWV, rear-wheel drive", HMMWV_PARTS},
    {"hmmwv_bushings", "hmmwv/vehicle/HMMWV_Vehicle_bushings.json",
     "HMMWV with bushings in its arms", HMMWV_PARTS},
    {"hmmwv_map_shock", "hmmwv/vehicle/HMMWV_Vehicle_mapShock.json", "HMMWV with tabulated dampers",
     HMMWV_PARTS},
    {"hmmwv_simple", "hmmwv/vehicle/HMMWV_Vehicle_simple.json", "HMMWV with a simple driveline",
     HMMWV_PARTS},
    {"polaris", "Polaris/Polaris.json", "Polaris light off-road vehicle",
     "Polaris/Polaris_EngineSimpleMap.json", "Polaris/Polaris_AutomaticTransmissionSimpleMap.json",
     "Polaris/Polaris_TMeasyTire.json", "Polaris/Polaris_TMeasyTire.json", 2},
    {"gator", "gator/json/Gator_Vehicle.json", "Gator utility vehicle",
     "gator/json/Gator_EngineSimple.json", "gator/json/Gator_AutomaticTransmissionSimpleMap.json",
     "gator/json/Gator_TMeasyTireFront.json", "gator/json/Gator_TMeasyTireRear.json", 0},
    {"uaz_bus", "uaz/vehicle/UAZBUS_Vehicle.json", "UAZ van on leaf springs", UAZ_PARTS},
    {"uaz_469", "uaz/vehicle/UAZ469_Vehicle.json", "UAZ-469 on leaf springs", UAZ_PARTS},
    {"patrol", "Nissan_Patrol/json/suv_Vehicle.json", "Nissan Patrol",
     "Nissan_Patrol/json/suv_EngineShafts.json",
     "Nissan_Patrol/json/suv_AutomaticTransmissionShafts.json",
     "Nissan_Patrol/json/suv_TMeasyTire.json", "Nissan_Patrol/json/suv_TMeasyTire.json", 6},
    {"man_5t", "MAN_Kat1/vehicle/MAN_5t_Vehicle_4WD.json", "MAN Kat 1 lorry, 4x4", MAN_PARTS},
    {"man_7t", "MAN_Kat1/vehicle/MAN_7t_Vehicle_6WD.json", "MAN Kat 1 lorry, 6x6", MAN_PARTS},
    {"man_10t", "MAN_Kat1/vehicle/MAN_10t_Vehicle_8WD.json",
     "MAN Kat 1 lorry, 8x8, two steered axles", MAN_PARTS},
    {"truck", "truck/json/truck_Vehicle.json", "Box lorry with three axles",
     "truck/json/truck_EngineSimple.json", "truck/json/truck_AutomaticTransmissionSimpleMap.json",
     "truck/json/truck_TMeasyTire.json", "truck/json/truck_TMeasyTire.json", 6},
    {"citybus", "citybus/vehicle/CityBus_Vehicle.json", "City bus with twin rear wheels",
     "citybus/powertrain/CityBus_EngineSimpleMap.json",
     "citybus/powertrain/CityBus_AutomaticTransmissionSimpleMap.json",
     "citybus/tire/CityBus_TMeasyTire.json", "citybus/tire/CityBus_TMeasyTire.json", 6},
    {"microbus", "VW_microbus/json/van_Vehicle.json", "VW van",
     "VW_microbus/json/van_EngineSimpleMap.json",
     "VW_microbus/json/van_AutomaticTransmissionSimpleMap.json",
     "VW_microbus/json/van_TMeasyTire.json", "VW_microbus/json/van_TMeasyTire.json", 4},
    {"sedan", "sedan/vehicle/Sedan_Vehicle.json", "Saloon car",
     "sedan/powertrain/Sedan_EngineSimpleMap.json",
     "sedan/powertrain/Sedan_AutomaticTransmissionSimpleMap.json",
     "sedan/tire/Sedan_TMeasyTire.json", "sedan/tire/Sedan_TMeasyTire.json", 4},
    {"audi", "audi/json/audi_Vehicle.json", "Audi saloon car",
     "audi/json/audi_EngineSimpleMap.json", "audi/json/audi_AutomaticTransmissionSimpleMap.json",
     "audi/json/audi_TMeasyTire.json", "audi/json/audi_TMeasyTire.json", 4},
    {"generic_wishbones", "generic/vehicle/Vehicle_DoubleWishbones.json",
     "Test chassis with double wishbones", GENERIC_PARTS},
    {"generic_antiroll", "generic/vehicle/Vehicle_DoubleWishbones_ARB.json",
     "Test chassis with an anti-roll bar", GENERIC_PARTS},
    {"generic_macpherson", "generic/vehicle/Vehicle_MacPhersonStruts.json",
     "Test chassis with MacPherson struts", GENERIC_PARTS},
    {"generic_multilink", "generic/vehicle/Vehicle_MultiLinks.json",
     "Test chassis with multi-link axles", GENERIC_PARTS},
    {"generic_rigid_rear", "generic/vehicle/Vehicle_RigidSuspension.json",
     "Test chassis with an unsprung rear axle", GENERIC_PARTS},
    {"generic_semi_trailing", "generic/vehicle/Vehicle_SemiTrailingArm.json",
     "Test chassis with semi-trailing arms", GENERIC_PARTS},
    {"generic_three_link", "generic/vehicle/Vehicle_ThreeLinkIRS.json",
     "Test chassis with a three-link rear axle", GENERIC_PARTS},
    {"generic_three_axles", "generic/vehicle/Vehicle_ThreeAxles.json",
     "Test chassis with three axles", GENERIC_PARTS},

    {.file = "articulated_chassis/ACV_Vehicle.json", .about = "steers by bending its chassis"},
    {.file = "mtv/vehicle/MTV_Vehicle_WalkingBeam.json",
     .about = "has a rear chassis and walking beams"},
    {.file = "duro/vehicle/duro_vehicle.json", .about = "needs the suspension DeDionAxle"},
    {.file = "gclass/vehicle/G500_Vehicle.json", .about = "needs the suspension RigidPanhardAxle"},
    {.file = "generic/vehicle/Vehicle_HendricksonPRIMAXX.json",
     .about = "needs the suspension HendricksonPRIMAXX"},
    {.file = "generic/vehicle/Vehicle_RigidPinnedAxle.json",
     .about = "needs the suspension RigidPinnedAxle"},
    {.file = "generic/vehicle/Vehicle_SolidAxles.json", .about = "needs the suspension SolidAxle"},
    {.file = "generic/vehicle_multisteer/Vehicle_DualFront_Independent.json",
     .about = "needs the suspension SolidAxle"},
    {.file = "generic/vehicle_multisteer/Vehicle_DualFront_Shared.json",
     .about = "needs the suspension SolidAxle"},
    {.file = "hmmwv/vehicle/HMMWV_Vehicle_replica.json",
     .about = "needs the suspension GenericWheeledSuspension"},
    {.file = "uaz/vehicle/UAZBUS_SAEVehicle.json",
     .about = "needs the suspension SAELeafspringAxle"},
    {.file = "uaz/vehicle/UAZBUS_SAEVehicle_replica.json",
     .about = "needs the suspension GenericWheeledSuspension"},
    {.file = "uaz/vehicle/UAZBUS_VehicleT.json", .about = "needs the suspension PushPipeAxle"},
    {.file = "hmmwv/vehicle/HMMWV_Vehicle_balanced.json",
     .about = "repeats hmmwv_2wd; it loads as a file"},
    {.file = "fmi/wheeled_vehicle/Vehicle.json", .about = "repeats hmmwv_2wd; it loads as a file"},
    {.file = "fmi/wheeled_vehicle_ptrain/Vehicle.json",
     .about = "repeats hmmwv_2wd; it loads as a file"},
};

const strand_preset *strand_preset_list(int32_t index)
{
    return index >= 0 && (size_t)index < COUNT_OF(presets) ? &presets[index] : NULL;
}
