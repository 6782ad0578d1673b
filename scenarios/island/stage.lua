-- What the island's acts share.
local stage = {}

-- A named place of the course, or a point beside it, as { x, y }.
function stage.at(place, east, north)
  local point = strand.island.places[place]
  return { point.x + (east or 0), point.y + (north or 0) }
end

function stage.passed(place)
  return event("waypoint", "car", place)
end

-- Cuts to a camera. What is not given is the view's own.
function stage.shot(view, framing)
  framing = framing or {}
  local from = framing.from or { 0, 0 }
  return {
    set("camera.view", view),
    set("camera.subject", framing.of or "first"),
    set("camera.subject_number", framing.number or 0),
    set("camera.distance", framing.distance or 0),
    set("camera.bearing_deg", framing.bearing_deg or 0),
    set("camera.height", framing.height or 0),
    set("camera.fov_deg", framing.fov_deg or 0),
    set("camera.x", from[1]),
    set("camera.y", from[2]),
  }
end

-- Adds an act to the scenario: its lists are appended, and its other keys set.
function stage.add(scenario, act)
  for key, value in pairs(act) do
    local list = scenario[key]
    scenario[key] = list and table.move(value, 1, #value, #list + 1, list) or value
  end
end

return stage
