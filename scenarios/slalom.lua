-- The HMMWV weaves between posts on dune sand, and then stops.
local p = parameters({ gates = 5, spacing = 22, offset = 3, pace = 8 })

local posts, waypoints = {}, {}
for gate = 1, p.gates do
  local x = gate * p.spacing
  local side = gate % 2 == 1 and 1 or -1
  posts[gate] = { kind = "post", position = { x, 0, 0.6 }, dimensions = { 0.15, 0.15, 1.6 } }
  waypoints[gate] = { x, side * p.offset, speed = p.pace }
end
waypoints[p.gates + 1] = { (p.gates + 1) * p.spacing, 0, speed = p.pace }

return {
  ground = { soil = "dune", grid = 0.05, bulldozing = true },
  time_of_day = 16,
  props = posts,
  vehicles = {
    { name = "car", preset = "hmmwv", position = { 0, 0 }, autopilot = { waypoints = waypoints } },
  },
  scenes = {
    { name = "slalom", ends = event("route_end"), end_cause = "past the last post", timeout = 120 },
    {
      name = "stop",
      when = ended("slalom"),
      actions = { wait(below("car.speed", 0.05), 10), wait(1), finish() },
    },
  },
  expect = {
    { never = fell_back() },
    { always = between("car.roll", -0.3, 0.3), name = "the car stays upright" },
  },
}
