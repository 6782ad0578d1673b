/* Copies what a script has returned out of Lua. */
#pragma once

#include "scenario/value.h"

#include <lua.h>

/* Of the table on top of a sandbox's stack, which needs room for 4 × MOST_NESTING more. */
Status value_from_lua(lua_State *lua, Arena *arena, Value **table, Error *error);
