-- The island: the HMMWV drives the course into the sea, and then boat, parasail and drone take over
-- until night. Every scene hangs on the state of the world, and has a fallback in case that never comes.
local given = parameters({
  countdown = 0, -- s for which the car waits at the start
  battery_drain = 1, -- how many times faster the drone's battery runs down
  breeze = 12, -- m/s of the land breeze that comes with the dusk
  programme = true, -- false for the course alone, without boat and drone
  start_east = 0, -- m by which the car's start is moved
  start_north = 0,
  start_turn_deg = 0,
})

local stage = include("island/stage.lua")
local start = strand.island.places.start

local scenario = {
  ground = { island = { seed = 1 } },
  sea = { level = 0, swell = 0.3 },
  wind = { speed = 3, from_deg = -25 },
  time_of_day = 15,
  vehicles = {
    {
      name = "car",
      preset = "hmmwv",
      water = { flood_time = 22 },
      position = { start.x + given.start_east, start.y + given.start_north },
      heading_deg = 25 + given.start_turn_deg,
      autopilot = { waypoints = include("island/route.lua"), deceleration = 4.5 },
    },
  },
}

stage.add(scenario, include("island/course.lua", stage, given))
stage.add(scenario, include("island/beach.lua", stage))
stage.add(scenario, include("island/plunge.lua", stage, given))
if given.programme then
  stage.add(scenario, include("island/drone.lua", stage, given))
  stage.add(scenario, include("island/parasail.lua", stage))
  stage.add(scenario, include("island/night.lua", stage, given))
end
return scenario
