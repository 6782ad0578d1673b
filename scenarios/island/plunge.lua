-- Off the jetty and down to the bottom of the basin, where a pufferfish lives.
local stage, given = ...
local at, passed, shot = stage.at, stage.passed, stage.shot

local on_the_bottom =
  held(all(is("car.flooded"), below("car.z", -3), between("car.vz", -0.05, 0.05)), 1)

local scenes = {
  {
    name = "jetty",
    when = passed("jetty_axis"),
    cause = "the car is on the jetty's axis",
    fallback = ended("swim", 45),
    actions = {
      shot("chase"),
      wait(near("car", at("jetty_end"), 35), 30),
      shot("fixed", { from = at("jetty_end", 20, 12), height = 6.5 }),
    },
    ends = after("sinking"),
  },
  {
    name = "sinking",
    when = all(after("jetty"), above("car.y", at("jetty_end")[2]), above("car.immersion", 0.1)),
    cause = "the car is in the basin",
    fallback = after("jetty", 40),
    actions = {
      set("car.autopilot", 0),
      set("car.throttle", 0),
      set("car.steering", 0),
      set("car.brake", 1),
      set("car.flooding", 1),
      wait(above("car.flooded", 0.55), 30),
      shot("underwater"),
    },
    ends = on_the_bottom,
    end_cause = "the car rests on the bottom",
    timeout = 45,
  },
  {
    name = "pufferfish",
    when = after("sinking"),
    cause = "the car sinks",
    actions = {
      send("fish", { relative_to = "car", to = { 0, 0, 0.9 }, circle = 3.4, speed = 1.3 }),
      wait(ended("sinking")),
      shot("underwater", { of = "fish", distance = 1.6 }),
      ramp("fish.puff", 1, 1.5),
      wait(4),
    },
    finally = { ramp("fish.puff", 0, 3) },
  },
}

if not given.programme then
  table.insert(scenes, { name = "end", when = ended("pufferfish"), actions = { finish() } })
end

local den = at("basin", 4, 4)
return {
  figures = { { name = "fish", kind = "fish", position = { den[1], den[2], -3.5 } } },
  scenes = scenes,
}
