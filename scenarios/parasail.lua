-- A boat tows a parasail round a racetrack off the island's north beach. It starts in cruise, and cuts
-- the throttle on the straights so that the line eases and pulls again.
-- Try `--set boat.cut_duration=3`, `--set wind.speed=12` or `--set surf=true`.
local given = parameters({
  surf = false, -- whether the helm dips the pilot's feet on the first upwind straight
})

return {
  duration = 180,
  ground = { island = {} },
  sea = { level = 0, swell = 0.3 },
  wind = { speed = 0, from_deg = 0 },
  boat = { racetrack = { center = { 20, 385 } }, cuts = true },
  parasail = {},
  scenes = {
    { name = "laps", actions = { set("camera.view", "canopy"), set("camera.inset_driver", 0) } },
    given.surf
      and { name = "surf", actions = { set("boat.manoeuvre", "surf") }, ends = event("surf_end") },
  },
}
