-- The boat has run its laps off the north beach all along. Now the cameras turn to it.
local stage = ...
local at, shot = stage.at, stage.shot

local landfall = at("ashore", -8, -6)
local crest = at("dune_crest")

return {
  boat = {
    name = "boat",
    racetrack = { center = { 20, 385, 0 }, heading_deg = 0, start = 260 },
    beach = { landfall[1], landfall[2], 0 },
  },
  parasail = { name = "canopy" },
  scenes = {
    {
      name = "parasail",
      when = all(ended("pufferfish"), below("car.z", -3)),
      cause = "the car rests on the bottom",
      fallback = after("sinking", 50),
      actions = {
        set("camera.inset_driver", 0),
        shot("canopy"),
        set("boat.cuts", 1),
        fly(
          "drone",
          { kind = "frame", target = "boat", second = "canopy", height = 15, speed = 20 }
        ),
        wait(7),
        shot("boat"),
        wait(any(is("boat.surf", "wet"), after("sinking", 85))),
        fly("drone", {
          kind = "go_to",
          position = { crest[1], crest[2], 0 },
          height = 12,
          look_at = "canopy",
          speed = 20,
        }),
      },
      ends = after("dusk"),
      finally = { set("boat.cuts", 0) },
    },
    {
      name = "surf",
      when = all(
        after("parasail", 8),
        is("boat.surf_ready"),
        is("boat.upwind"),
        below("sky.time_of_day", 18)
      ),
      cause = "an upwind straight by day",
      fallback = after("parasail", 100),
      actions = {
        shot("canopy"),
        set("boat.cuts", 0),
        set("boat.manoeuvre", "surf"),
        wait(below("canopy.height", 15), 60),
        shot("pilot"),
        wait(event("surf_wet", "boat"), 30),
        wait(7),
        shot("boat"),
        wait(above("boat.surfs", 0), 40),
      },
    },
  },
  expect = { { always = below("pilot.load", 4), name = "the pilot stays under 4 g" } },
}
