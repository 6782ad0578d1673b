# The names that a scenario has beyond Lua's own, for selene.
base: lua51
globals:
  above: { any: true }
  after: { any: true }
  all: { any: true }
  any: { any: true }
  below: { any: true }
  between: { any: true }
  during: { any: true }
  emit: { any: true }
  ended: { any: true }
  event: { any: true }
  fell_back: { any: true }
  finish: { any: true }
  fly: { any: true }
  held: { any: true }
  include: { any: true }
  is: { any: true }
  move: { any: true }
  near: { any: true }
  no: { any: true }
  parameters: { any: true }
  ramp: { any: true }
  send: { any: true }
  set: { any: true }
  strand: { any: true }
  wait: { any: true }
  math.tointeger: { any: true }
  table.move: { any: true }
  table.unpack: { any: true }
  utf8: { any: true }
