-- The slalom of the speed workloads, driven by `count` vehicles side by side.
local given = parameters({ count = 1, sand = true })

local vehicles = {}
for i = 1, given.count do
  vehicles[i] = {
    name = i == 1 and "car" or "car" .. i,
    file = "hmmwv/vehicle/HMMWV_Vehicle_4WD.json",
    engine = "hmmwv/powertrain/HMMWV_EngineShafts.json",
    transmission = "hmmwv/powertrain/HMMWV_AutomaticTransmissionShafts.json",
    tire = given.sand and "hmmwv/tire/HMMWV_RigidTire.json" or "hmmwv/tire/HMMWV_TMeasyTire.json",
    position = { 0, 30 * (i - 1), 0.6 },
    heading_deg = 30,
    assists = false,
    inputs = "../tests/data/reference/hmmwv/dune_slalom_bulldozing.inputs.csv",
  }
end

return {
  duration = 10,
  ground = given.sand and { soil = "dune", grid = 0.15, bulldozing = true } or { friction = 0.8 },
  vehicles = vehicles,
}
