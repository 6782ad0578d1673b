/* Lua's standard library, less what reaches outside, what could run unseen by the hook, and what
 * differs from run to run. Finalizers and message handlers run with the hook off, so there is no
 * `setmetatable` and no `xpcall`. */
#include "base/vec.h"
#include "scenario/limits.h"
#include "scenario/sandbox.h"

#include <lualib.h>
#include <stdlib.h>
#include <string.h>

/* No table within the memory limit has more items. */
#define MOST_ITEMS ((double)MOST_LUA_BYTES / sizeof(lua_Number))

/* Each guard has the function that it stands for as its upvalue. */
static int call_original(lua_State *lua)
{
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

static int guard_pcall(lua_State *lua)
{
    luaL_checkany(lua, 1);
    const int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
    const char *limit = status == LUA_ERRMEM ? TOO_MUCH_MEMORY : sandbox_of(lua)->exhausted;
    if (limit) {
        return sandbox_exhaust(lua, limit);
    }
    luaL_checkstack(lua, 1, NULL);
    lua_pushboolean(lua, status == LUA_OK);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

/* The matcher backtracks: k repeats can share out n letters in C(n + k, k) ways, and a pattern
 * without an anchor is tried at every letter, which counts as one repeat more. */
static double worst_match_work(size_t letters, const char *pattern, size_t length, bool anchored)
{
    double ways = anchored ? 1 : (double)letters + 1;
    int repeats = !anchored;
    bool in_set = false;
    for (size_t i = 0; i < length && ways < MOST_MATCH_WORK; i++) {
        bool repeat = false;
        if (pattern[i] == '%') {
            i++;
            repeat = !in_set && (pattern[i] == 'b' || (pattern[i] > '0' && pattern[i] <= '9'));
            i += repeat && pattern[i] == 'b' ? 2 : 0;
        } else if (pattern[i] == '[' || pattern[i] == ']') {
            in_set = pattern[i] == '[';
        } else if (!in_set) {
            repeat = pattern[i] == '*' || pattern[i] == '+' || pattern[i] == '-';
            ways *= pattern[i] == '?' ? 2 : 1;
        }
        if (repeat) {
            repeats++;
            ways *= ((double)letters + repeats) / repeats;
        }
    }
    return ways * (double)(length + 1);
}

static int match_within_bounds(lua_State *lua, bool plain, bool can_anchor)
{
    size_t letters = 0;
    size_t length = 0;
    luaL_checklstring(lua, 1, &letters);
    const char *pattern = luaL_checklstring(lua, 2, &length);
    const double work =
        plain ? (double)letters * (double)length
              : worst_match_work(letters, pattern, length, can_anchor && pattern[0] == '^');
    if (work > MOST_MATCH_WORK) {
        return sandbox_exhaust(lua, "this pattern could run too long on so long a text: use "
                                    "fewer repeats, an anchor or a shorter text");
    }
    return call_original(lua);
}

static int guard_find(lua_State *lua)
{
    return match_within_bounds(lua, lua_toboolean(lua, 4), true);
}

static int guard_match(lua_State *lua)
{
    return match_within_bounds(lua, false, true);
}

static int guard_gmatch(lua_State *lua)
{
    return match_within_bounds(lua, false, false);
}

static int guard_gsub(lua_State *lua)
{
    if (lua_type(lua, 3) == LUA_TSTRING &&
        (double)lua_rawlen(lua, 1) * (double)lua_rawlen(lua, 3) > MOST_MATCH_WORK) {
        return sandbox_exhaust(lua, TOO_MUCH_MEMORY);
    }
    return guard_match(lua);
}

static int guard_rep(lua_State *lua)
{
    return luaL_checkinteger(lua, 2) > MOST_LUA_BYTES ? sandbox_exhaust(lua, TOO_MUCH_MEMORY)
                                                      : call_original(lua);
}

/* A table with holes can claim any length. */
static int guard_length(lua_State *lua)
{
    return (double)lua_rawlen(lua, 1) > MOST_ITEMS ? sandbox_exhaust(lua, TOO_MUCH_MEMORY)
                                                   : call_original(lua);
}

static int guard_move(lua_State *lua)
{
    return luaL_checknumber(lua, 3) - luaL_checknumber(lua, 2) > MOST_ITEMS
               ? sandbox_exhaust(lua, TOO_MUCH_MEMORY)
               : call_original(lua);
}

static int is_less(lua_State *lua)
{
    lua_pushboolean(lua, lua_compare(lua, 1, 2, LUA_OPLT));
    return 1;
}

/* Whether the item at the position in argument `a` goes before that in `b`. The upvalues are the
 * items and the script's order. */
static bool item_precedes(lua_State *lua, int a, int b)
{
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_rawgeti(lua, lua_upvalueindex(1), lua_tointeger(lua, a));
    lua_rawgeti(lua, lua_upvalueindex(1), lua_tointeger(lua, b));
    lua_call(lua, 2, 1);
    return lua_toboolean(lua, -1);
}

static int compare_positions(lua_State *lua)
{
    const bool before = item_precedes(lua, 1, 2);
    const bool tied = before == item_precedes(lua, 2, 1);
    lua_pushboolean(lua, tied ? lua_compare(lua, 1, 2, LUA_OPLT) : before);
    return 1;
}

/* Lua takes some pivots from the clock, which would order equal items differently in each run. So
 * their positions are sorted, and settle ties. The hook sees every comparison. */
static int guard_sort(lua_State *lua)
{
    enum { ITEMS = 1, ORDER, POSITIONS };
    luaL_checktype(lua, ITEMS, LUA_TTABLE);
    if (lua_isnoneornil(lua, ORDER)) {
        lua_settop(lua, ITEMS);
        lua_pushcfunction(lua, is_less);
    }
    luaL_checktype(lua, ORDER, LUA_TFUNCTION);
    lua_settop(lua, ORDER);
    if ((double)lua_rawlen(lua, ITEMS) > MOST_ITEMS) {
        return sandbox_exhaust(lua, TOO_MUCH_MEMORY);
    }
    const int count = (int)lua_rawlen(lua, ITEMS);
    lua_createtable(lua, count, 0);
    for (int i = 1; i <= count; i++) {
        lua_pushinteger(lua, i);
        lua_rawseti(lua, POSITIONS, i);
    }
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, POSITIONS);
    lua_pushvalue(lua, ITEMS);
    lua_pushvalue(lua, ORDER);
    lua_pushcclosure(lua, compare_positions, 2);
    lua_call(lua, 2, 0);
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(lua, POSITIONS, i);
        lua_rawgeti(lua, ITEMS, lua_tointeger(lua, -1));
        lua_rawseti(lua, POSITIONS, i);
        lua_pop(lua, 1);
    }
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(lua, POSITIONS, i);
        lua_rawseti(lua, ITEMS, i);
    }
    return 0;
}

/* Without a number it would take the time of day. */
static int guard_randomseed(lua_State *lua)
{
    luaL_checknumber(lua, 1);
    return call_original(lua);
}

/* Numbers rising, then texts by their bytes, then the rest. */
static bool key_precedes(lua_State *lua, int a, int b)
{
    const int type = lua_type(lua, a);
    if (type != lua_type(lua, b)) {
        return type == LUA_TNUMBER || (lua_type(lua, b) != LUA_TNUMBER && type < lua_type(lua, b));
    }
    if (type == LUA_TNUMBER) {
        return lua_compare(lua, a, b, LUA_OPLT);
    }
    if (type == LUA_TSTRING) {
        const size_t length = lua_rawlen(lua, a);
        const size_t other = lua_rawlen(lua, b);
        const int order =
            memcmp(lua_tostring(lua, a), lua_tostring(lua, b), length < other ? length : other);
        return order < 0 || (order == 0 && length < other);
    }
    if (type != LUA_TBOOLEAN) {
        luaL_error(lua, "keys of type %s have no repeatable order", luaL_typename(lua, a));
    }
    return lua_toboolean(lua, a) < lua_toboolean(lua, b);
}

static int compare_keys(lua_State *lua)
{
    lua_pushboolean(lua, key_precedes(lua, 1, 2));
    return 1;
}

/* Lua's own order changes with each process. */
static int ordered_next(lua_State *lua)
{
    enum { TABLE = 1, LAST, BEST, KEY };
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_settop(lua, LAST);
    lua_pushnil(lua);
    for (lua_pushnil(lua); lua_next(lua, TABLE); lua_pop(lua, 1)) {
        if ((lua_isnil(lua, LAST) || key_precedes(lua, LAST, KEY)) &&
            (lua_isnil(lua, BEST) || key_precedes(lua, KEY, BEST))) {
            lua_copy(lua, KEY, BEST);
        }
    }
    if (lua_isnil(lua, BEST)) {
        return 1;
    }
    lua_pushvalue(lua, BEST);
    lua_rawget(lua, TABLE);
    return 2;
}

/* Its upvalues are the sorted keys and how many of them it has passed. */
static int next_sorted(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_Integer at = lua_tointeger(lua, lua_upvalueindex(2));
    while (lua_rawgeti(lua, lua_upvalueindex(1), ++at) != LUA_TNIL) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, 1) != LUA_TNIL) {
            lua_pushinteger(lua, at);
            lua_replace(lua, lua_upvalueindex(2));
            return 2;
        }
        lua_pop(lua, 2);
    }
    return 1;
}

/* Its upvalue is `table.sort`. */
static int ordered_pairs(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    lua_newtable(lua);
    lua_Integer count = 0;
    for (lua_pushnil(lua); lua_next(lua, 1);) {
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, 2, ++count);
    }
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, 2);
    lua_pushcfunction(lua, compare_keys);
    lua_call(lua, 2, 0);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_sorted, 2);
    lua_pushvalue(lua, 1);
    return 2;
}

typedef struct Guard {
    const char *library;
    const char *name;
    lua_CFunction guard; /* NULL takes the function away. */
} Guard;

static const Guard guards[] = {
    {"_G", "collectgarbage", NULL},
    {"_G", "dofile", NULL},
    {"_G", "getmetatable", NULL},
    {"_G", "load", NULL},
    {"_G", "loadfile", NULL},
    {"_G", "next", ordered_next},
    {"_G", "pcall", guard_pcall},
    {"_G", "setmetatable", NULL},
    {"_G", "warn", NULL},
    {"_G", "xpcall", NULL},
    {"math", "randomseed", guard_randomseed},
    {"string", "dump", NULL},
    {"string", "find", guard_find},
    {"string", "gmatch", guard_gmatch},
    {"string", "gsub", guard_gsub},
    {"string", "match", guard_match},
    {"string", "rep", guard_rep},
    {"table", "insert", guard_length},
    {"table", "move", guard_move},
    {"table", "remove", guard_length},
    {"table", "sort", guard_sort},
};

void sandbox_add_library(lua_State *lua)
{
    static const luaL_Reg libraries[] = {{"_G", luaopen_base},
                                         {"math", luaopen_math},
                                         {"string", luaopen_string},
                                         {"table", luaopen_table},
                                         {"utf8", luaopen_utf8}};
    const int top = lua_gettop(lua);
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
    }
    lua_getglobal(lua, "math");
    lua_getfield(lua, -1, "randomseed");
    lua_pushinteger(lua, 1);
    lua_call(lua, 1, 0);
    lua_getglobal(lua, "table");
    lua_getfield(lua, -1, "sort");
    lua_pushcclosure(lua, ordered_pairs, 1);
    lua_setglobal(lua, "pairs");

    for (size_t i = 0; i < COUNT_OF(guards); i++) {
        lua_settop(lua, top);
        lua_getglobal(lua, guards[i].library);
        lua_getfield(lua, -1, guards[i].name);
        if (guards[i].guard) {
            lua_pushcclosure(lua, guards[i].guard, 1);
        } else {
            lua_pushnil(lua);
        }
        lua_setfield(lua, top + 1, guards[i].name);
    }
    lua_settop(lua, top);
}
