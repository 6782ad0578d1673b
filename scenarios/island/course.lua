-- From the sandbank over cobbles, washboard and jump to the far side of the dune.
local stage, given = ...
local at, passed, shot = stage.at, stage.passed, stage.shot

local kmh = 1 / 3.6
local climb_from = at("dune_foot", 0, 25)[2]
local climb_to = at("dune_crest", 0, -8)[2]
local climbing = all(during("dune"), between("car.y", climb_from, climb_to))

local scenes = {
  {
    name = "sandbank",
    when = after(given.countdown),
    cause = "the start",
    actions = { set("car.pause", 0), shot("chase"), wait(9), shot("side", { bearing_deg = 40 }) },
    ends = after("cobbles"),
  },
  {
    name = "cobbles",
    when = passed("cobbles_start"),
    cause = "the car is on the cobbles",
    fallback = after("sandbank", 45),
    actions = { shot("side", { distance = 6, height = 0.5 }) },
    ends = after("washboard"),
  },
  {
    name = "washboard",
    when = passed("washboard_start"),
    cause = "the car is on the washboard",
    fallback = after("cobbles", 35),
    actions = { shot("chase") },
    ends = after("jump"),
  },
  {
    name = "jump",
    when = all(after("washboard"), near("car", at("jump"), 45)),
    cause = "the car runs up to the ramp",
    fallback = after("washboard", 30),
    actions = {
      shot("fixed", { from = at("jump", 11, -9), height = 0.5 }),
      wait(passed("jump_end"), 15),
      shot("chase"),
    },
  },
  {
    name = "dune",
    when = passed("dune_foot"),
    cause = "the car is at the dune's foot",
    fallback = after("jump", 45),
    actions = {
      shot("chase"),
      wait(12),
      shot("side", { distance = 8, bearing_deg = -35 }),
      wait(14),
      shot("fixed", { from = at("dune_crest", -9, -4), height = 2 }),
      wait(passed("dune_crest"), 80),
      wait(2),
      shot("chase"),
    },
    ends = passed("dune_end"),
    timeout = 130,
  },
  {
    -- By position: a rule on the pitch would also act on the jump's ramp.
    name = "dune_low_gear",
    when = climbing,
    cause = "the climb begins",
    actions = { set("car.selector", "2") },
    ends = no(climbing),
    end_cause = "the crest is near",
    finally = { set("car.selector", "D") },
    repeats = true,
  },
  {
    name = "dune_locks",
    when = all(during("dune"), below("car.speed", 8 * kmh), below("car.pitch", math.rad(-4))),
    cause = "under 8 km/h with the nose above 4°",
    actions = { set("car.locks", 1) },
    ends = no(climbing),
    end_cause = "the crest is near",
    finally = { set("car.locks", 0) },
  },
  {
    name = "dune_throttle",
    when = all(during("dune"), above("car.speed", 15 * kmh)),
    cause = "above 15 km/h on the dune",
    actions = { set("car.throttle_limit", 0.85) },
    ends = any(no(during("dune")), below("car.speed", 15 * kmh)),
    finally = { set("car.throttle_limit", 1) },
    repeats = true,
  },
}

if given.countdown > 0 then
  table.insert(scenes, 1, {
    name = "countdown",
    actions = { set("car.pause", 1), wait(given.countdown) },
  })
end

return { scenes = scenes }
