-- A world with every kind of part. The saves beside this file were made from it, so it never changes.
return {
  ground = { soil = "dune", grid = 0.15, bulldozing = true, heightmap = { file = "shore.asc" } },
  sea = { level = 0, swell = 0.3 },
  wind = { speed = 2, gusts = 0.1 },
  vehicles = {
    { name = "car", preset = "hmmwv", position = { 0, -300 }, autopilot = { waypoints = { { 80, -295 } } } },
  },
  obstacles = { { name = "crate", mobility = "free", position = { 0, 320, 1 } } },
  figures = { { name = "anna", position = { 0, -280 } } },
  boat = { position = { 0, 300 } },
  parasail = {},
  drones = { { name = "drone", position = { -10, -300, 9 }, mission = { "follow", target = "car" } } },
  sensors = { { "imu", noise = 0.1 }, "odometry", { "range", columns = 3, rows = 1 } },
  scenes = {
    { name = "first", actions = { ramp("wind.speed", 4, 3), send("anna", { to = { 30, -280 } }), wait(3) } },
    { name = "second", when = ended("first") },
  },
  expect = { { eventually = above("car.speed", 1) } },
}
