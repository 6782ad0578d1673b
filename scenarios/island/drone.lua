-- The drone by day: it follows the car, flips, circles the wreck, and films the parasail.
local stage, given = ...
local at, passed, shot = stage.at, stage.passed, stage.shot

local start = at("start", -8, 4)

return {
  drones = {
    {
      name = "drone",
      position = { start[1], start[2], 6 },
      max_speed = 20,
      capacity_wh = 42.9,
      mission = {
        kind = "follow",
        target = "car",
        distance = 11,
        height = 7,
        bearing_deg = 30,
        speed = 20,
      },
    },
  },
  scenes = {
    {
      name = "drone_follow",
      actions = {
        set("drone.hold_return", 1),
        set("drone.drain", 0),
        wait(given.countdown),
        set("drone.drain", given.battery_drain),
      },
      ends = after("backflip"),
    },
    {
      name = "backflip",
      when = passed("south_bend"),
      cause = "the drone follows the car to the dune",
      fallback = after("jump", 30),
      actions = {
        shot("escort", { distance = 3, height = -0.3, bearing_deg = 70 }),
        wait(1),
        fly("drone", { kind = "backflip" }),
        wait(above("drone.backflips", 0), 10),
        wait(1.5),
        shot("chase"),
      },
    },
    {
      name = "drone_lap",
      when = after("sinking"),
      cause = "the car sinks",
      actions = {
        fly("drone", { kind = "orbit", target = "car", distance = 10, height = 5, speed = 6.5 }),
        wait(2.5),
        shot("drone"),
        wait(is("drone.done"), 30),
      },
    },
  },
}
