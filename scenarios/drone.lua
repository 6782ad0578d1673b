-- The drone flies each of its missions on the island: over the dune, out to a boat, across the jetty,
-- and home again when its battery runs low.
local places = strand.island.places
local foot, crest, beyond = places.dune_foot, places.dune_crest, places.dune_end
local done = is("drone.done")

-- Each leg begins when the one before it has ended.
local scenes = {}
local function leg(name, actions)
  scenes[#scenes + 1] =
    { name = name, when = scenes[1] and ended(scenes[#scenes].name), actions = actions }
end

local function go_to(x, y, height)
  return fly("drone", { "go_to", position = { x, y, 0 }, height = height, speed = 18 })
end

leg("take_off", {
  set("camera.view", "escort"),
  set("camera.inset_driver", 0),
  go_to(foot.x, foot.y, 4),
  wait(done, 15),
})
leg("backflip", { fly("drone", "backflip"), wait(event("mission_done", "drone", "backflip"), 15) })
leg("dune", { go_to(crest.x, crest.y, 3), wait(done, 40) })
leg(
  "orbit",
  { fly("drone", { "orbit", position = { crest.x, crest.y, 0 }, distance = 20 }), wait(done, 40) }
)
leg("follow", {
  go_to(beyond.x, 280, 4),
  wait(done, 60),
  fly("drone", { "follow", target = "boat", height = 5, speed = 18 }),
  wait(is("drone.arrived"), 60),
  wait(4),
})
leg("low_pass", {
  fly("drone", { "low_pass", target = "boat", target_width = 2.4 }),
  wait(event("mission_done", "drone", "low_pass"), 40),
})
leg("jetty", {
  go_to(places.jetty_end.x + 40, places.jetty_end.y - 4, 2),
  wait(done, 60),
  go_to(places.jetty_end.x - 20, places.jetty_end.y - 4, 2),
  wait(done, 30),
})
leg("battery", {
  set("drone.home_x", places.jetty_axis.x),
  set("drone.home_y", places.jetty_axis.y),
  set("drone.drain", 100),
  wait(event("battery_return"), 30),
  set("drone.drain", 2),
  wait(is("drone.state", "landed"), 60),
  set("drone.drain", 50),
  wait(event("shutdown"), 30),
  wait(2),
  finish(),
})

return {
  ground = { island = {} },
  sea = { level = 0, swell = 0.3 },
  wind = { speed = 5, from_deg = 120, shear = 0.11, gusts = 0.1 },
  boat = { racetrack = { center = { 20, 385 }, start = 560, clockwise = true }, speed = 7 },
  drones = { { name = "drone", position = { foot.x, foot.y }, heading_deg = 90 } },
  scenes = scenes,
  expect = {
    { never = fell_back() },
    { always = above("drone.clearance", 1), during = "dune" },
    { always = above("drone.clearance", 1), during = "jetty" },
    { at_end = is("drone.on_ground") },
  },
}
