-- The north beach: a ball game, an emergency stop, the wash, and the swim.
local stage = ...
local at, passed, shot = stage.at, stage.passed, stage.shot

local game = at("ball_game", 0, -17)
local runner = at("ball_game", 0, -15)

return {
  figures = {
    { name = "thrower", position = at("ball_game", -7, -20), heading_deg = 30 },
    { name = "runner", position = runner, heading_deg = 210 },
    { name = "ball", kind = "ball", radius = 0.18, plays_with = "thrower,runner" },
  },
  scenes = {
    {
      name = "beach",
      when = passed("beach_start"),
      cause = "the car is on the north beach",
      fallback = after("dune", 150),
      actions = {
        shot("chase"),
        wait(near("car", game, 140), 40),
        shot(
          "fixed",
          { of = "ball", from = at("ball_game", -16, -21), height = 1.7, fov_deg = 42 }
        ),
        wait(near("car", game, 90), 40),
        emit("long_throw", "ball", "the car is 90 m away"),
        send("ball", { to = at("ball_game", 0, -5.5), speed = 8 }),
        wait(1.4),
        send("runner", { relative_to = "ball", speed = 4.2 }),
        wait(1),
        shot("fixed", { from = at("ball_game", -11, -3), height = 1.5, fov_deg = 30 }),
        wait(held(below("car.speed", 0.3), 1), 15),
        send("runner", { to = runner, speed = 3.5 }),
        wait(4),
        shot("chase", { bearing_deg = -25 }),
        wait(passed("wash_start"), 40),
        shot("side", { bearing_deg = 30 }),
        wait(4),
        shot("driver"),
      },
      ends = after("swim"),
    },
    {
      name = "swim",
      when = passed("wash_end"),
      cause = "the car turns into the sea",
      fallback = after("beach", 70),
      actions = {
        shot("chase"),
        wait(is("car.afloat"), 40),
        shot("side", { bearing_deg = 25 }),
        wait(7),
        shot("underwater"),
        wait(5),
        shot("chase"),
      },
      ends = passed("ashore"),
      timeout = 100,
    },
  },
  expect = {
    {
      never = any(near("car", "runner", 4), near("car", "thrower", 4)),
      name = "the car hits nobody",
    },
  },
}
