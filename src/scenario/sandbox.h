/* A Lua state that cannot reach the system, and whose time and memory are bounded. */
#pragma once

#include "scenario/source.h"

#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>
#include <time.h>

#define TOO_MUCH_MEMORY "the script needs too much memory: it may take 64 MB"

typedef struct Sandbox {
    lua_State *lua;
    void *user;
    Origin running; /* The line that Lua is at. */
    size_t bytes;
    long instructions;
    double began; /* s on the wall clock */
    clock_t began_processor;
    const char *exhausted; /* The limit that was passed, or NULL. */
    const Source **sources;
    int source_count;
} Sandbox;

/* The state has no globals yet. False when memory runs out. */
bool sandbox_open(Sandbox *sandbox, void *user);
void sandbox_close(Sandbox *sandbox);

Sandbox *sandbox_of(lua_State *lua);

/* These raise Lua errors, so they run under `lua_pcall`. */

/* Adds the harmless part of the standard library. */
void sandbox_add_library(lua_State *lua);

/* Pushes the source's code as a function. The source must outlive the sandbox. */
void sandbox_compile(lua_State *lua, const Source *source, const char *code);

/* Raises an error at the running line, which no `pcall` in the script can catch. */
int sandbox_exhaust(lua_State *lua, const char *limit);

/* Makes reading a missing key of the table on top an error, which calls the key a `what`. */
void sandbox_make_strict(lua_State *lua, const char *what);

/* Where the table at `index` was made. */
Origin sandbox_origin(lua_State *lua, int index);
