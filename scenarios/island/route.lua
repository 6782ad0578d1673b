-- The autopilot's waypoints: each of the course's places, with the speed in km/h on the way to it.
local legs = {
  { "sandbank_left", 35 },
  { "sandbank_right", 35 },
  { "sandbank_end", 35 },
  { "cobbles_start", 35 },
  { "cobbles_end", 25 },
  { "washboard_start", 42 },
  { "washboard_end", 42 },
  { "jump", 55, lane = true },
  { "jump_end", 55 },
  { "south_bend", 34 },
  { "dune_approach", 24 },
  { "dune_foot", 24 },
  { "dune_crest", 24 },
  { "dune_end", 36 },
  { "north_bend", 32 },
  { "beach_start", 32 },
  { "beach_middle", 55 },
  { "ball_game", 55 },
  { "beach_end", 40 },
  { "wash_start", 30 },
  { "wash_end", 30 },
  { "swim_entry", 34 },
  { "swim_exit", 30 },
  { "ashore", 35 },
  { "jetty_bend", 30 },
  { "jetty_turn", 22 },
  { "jetty_axis", 20 },
  { "jetty_root", 120, lane = true },
  { "jetty_end", 120, lane = true },
  { "basin", 120, lane = true },
}

local waypoints = {}
for i, leg in ipairs(legs) do
  local place = strand.island.places[leg[1]]
  waypoints[i] = { name = leg[1], x = place.x, y = place.y, speed = leg[2] / 3.6, lane = leg.lane }
end
-- The route runs on out to sea, so that the autopilot doesn't brake for its end on the jetty.
local last = waypoints[#waypoints]
table.insert(waypoints, { x = last.x, y = last.y + 200, speed = last.speed, lane = true })
return waypoints
