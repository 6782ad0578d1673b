-- Dusk brings a land breeze, in which the boat runs up the beach and the canopy stands as a kite.
-- The wind is all that brings it down. Then the drone flies home on the last of its battery.
local stage, given = ...
local at, shot = stage.at, stage.shot

local wreck = at("basin")
local home = at("jetty_end", 12, 14)

return {
  scenes = {
    {
      name = "dusk",
      when = all(after("parasail"), near("drone", at("dune_crest"), 6)),
      cause = "drone on the crest",
      fallback = after("sinking", 135),
      actions = {
        shot("escort"),
        ramp("wind.from_deg", -90, 25),
        ramp("wind.speed", given.breeze, 60),
        ramp("sky.time_of_day", 17.2, 10),
        wait(10),
        ramp("sky.time_of_day", 18.02, 52),
        shot("canopy"),
        fly(
          "drone",
          { kind = "frame", target = "boat", second = "canopy", height = 15, speed = 20 }
        ),
        wait(20),
        shot("boat"),
        wait(18),
        shot("pilot"),
        wait(14),
        ramp("sky.time_of_day", 19.5, 16),
        shot("side", { of = "boat" }),
      },
      ends = after("moonrise"),
    },
    {
      name = "moonrise",
      when = after("dusk", 78),
      cause = "78 s after dusk",
      actions = {
        ramp("sky.time_of_day", 19.8, 22),
        shot("fixed", { of = "canopy", from = { -330, 450 }, height = 22, fov_deg = 22 }),
      },
      ends = after("beach_run"),
    },
    {
      name = "beach_run",
      when = after("dusk", 100),
      cause = "100 s after dusk",
      actions = {
        set("boat.manoeuvre", "beach"),
        ramp("sky.time_of_day", 23, 40),
        shot("chase", { of = "boat" }),
        wait(15),
        shot("boat"),
        wait(near("boat", at("ashore"), 70), 60),
        shot("fixed", { of = "boat", from = at("ashore", -26, -10), height = 2 }),
      },
      ends = after("kite"),
    },
    {
      name = "kite",
      when = all(after("beach_run"), is("boat.stuck")),
      cause = "the boat is stuck",
      fallback = any(held(is("boat.touched"), 8), after("beach_run", 70)),
      actions = { set("boat.manoeuvre", "stop"), shot("boat"), wait(10) },
    },
    {
      name = "landing",
      when = ended("kite"),
      cause = "the wind veers onshore",
      actions = {
        shot("canopy"),
        ramp("wind.from_deg", 90, 40),
        wait(36),
        ramp("wind.speed", 0, 18),
        wait(below("canopy.height", 8), 40),
        shot("pilot"),
      },
      ends = no(is("canopy.state", "flying")),
      end_cause = "the canopy is down",
      finally = { shot("side", { of = "pilot", distance = 15, height = 4 }) },
      timeout = 110,
    },
    {
      name = "drone_return",
      when = all(ended("landing", 4), below("drone.battery", 0.15)),
      cause = "the canopy has landed and the battery is at 15 %",
      fallback = after("dusk", 240),
      actions = {
        set("drone.home_x", home[1]),
        set("drone.home_y", home[2]),
        shot("escort"),
        fly("drone", { kind = "return", speed = 20, height = 6 }),
      },
      ends = after("drone_down"),
    },
    {
      name = "low_pass",
      when = all(after("drone_return"), near("drone", wreck, 45)),
      cause = "the drone is back at the wreck",
      fallback = after("drone_return", 40),
      actions = {
        fly("drone", { kind = "low_pass", target = "car" }),
        wait(near("drone", "car", 9), 20),
        shot("escort", { distance = 2.5, height = 3.5, bearing_deg = 60, fov_deg = 70 }),
        wait(above("drone.low_passes", 0), 25),
        shot("escort"),
        send("fish", { to = { home[1], home[2], -1.5 }, speed = 2.5 }),
      },
    },
    {
      name = "drone_down",
      when = all(after("drone_return"), is("drone.forced_landing")),
      cause = "the battery is at 10 %",
      fallback = after("drone_return", 70),
      actions = {
        fly("drone", { kind = "land" }),
        shot("escort", { distance = 2.6, height = 0.9 }),
        wait(no(is("drone.state", "flying")), 40),
        set("drone.drain", 6 * given.battery_drain), -- Sea water gets into it.
        wait(is("drone.state", "off"), 40),
        wait(2),
        finish(),
      },
    },
    {
      name = "pufferfish_again",
      when = is("drone.on_water"),
      cause = "the drone sits on the water",
      fallback = all(after("drone_down"), is("drone.state", "off")),
      actions = {
        send("fish", { relative_to = "drone", to = { 0, 0, -0.4 }, circle = 1.0, speed = 2.5 }),
        wait(near("fish", "drone", 1.6), 20),
        shot("underwater", { of = "fish", distance = 1.8 }),
        ramp("fish.puff", 1, 1),
        wait(4),
        shot("escort", { distance = 2.2, height = 1.3 }),
      },
    },
  },
}
