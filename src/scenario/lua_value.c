#include "scenario/lua_value.h"

#include "scenario/limits.h"
#include "scenario/sandbox.h"

#include <string.h>

typedef struct Copier {
    lua_State *lua;
    Arena *arena;
    int values;
    size_t text_bytes;
    const void *open[MOST_NESTING]; /* The tables that are being copied. */
    int depth;
} Copier;

static Status copy_value(Copier *copier, Value *value, Error *error);

static Status copy_text(Copier *copier, int index, const Value *owner, const char **text,
                        Error *error)
{
    size_t length = 0;
    const char *given = lua_tolstring(copier->lua, index, &length);
    copier->text_bytes += length;
    if (length > MOST_TEXT_BYTES || copier->text_bytes > MOST_LUA_BYTES) {
        return REFUSE(owner, error,
                      "has too much text: %d bytes may stand in one, and 64 MB in all",
                      MOST_TEXT_BYTES);
    }
    if (strlen(given) != length) {
        return REFUSE(owner, error, "has a zero byte in a text");
    }
    *text = arena_text(copier->arena, given);
    return *text ? STRAND_OK : NO_MEMORY(error);
}

/* Adds the named keys without their values, so that the first fault is the same in every run. */
static Status list_keys(Copier *copier, Value *table, Error *error)
{
    lua_State *lua = copier->lua;
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING) {
            const lua_Integer position = lua_isinteger(lua, -2) ? lua_tointeger(lua, -2) : 0;
            if (position < 1 || position > table->item_count) {
                return REFUSE(table, error, "lacks entry %d: a list counts from 1, with no nil",
                              table->item_count + 1);
            }
            continue;
        }
        if (++count > MOST_KEYS) {
            return REFUSE(table, error, "may have at most %d keys", MOST_KEYS);
        }
        const char *key = NULL;
        TRY(copy_text(copier, -2, table, &key, error));
        Value *field = value_create(copier->arena, VALUE_TABLE);
        if (!field) {
            return NO_MEMORY(error);
        }
        value_put(table, key, field);
    }
    return STRAND_OK;
}

static Status copy_table(Copier *copier, Value *table, Error *error)
{
    lua_State *lua = copier->lua;
    table->origin = sandbox_origin(lua, -1);
    for (int i = 0; i < copier->depth; i++) {
        if (copier->open[i] == lua_topointer(lua, -1)) {
            return REFUSE(table, error, "is a table that contains itself");
        }
    }
    if (copier->depth == MOST_NESTING) {
        return REFUSE(table, error, "tables may be nested at most %d deep", MOST_NESTING);
    }
    copier->open[copier->depth++] = lua_topointer(lua, -1);
    while (lua_rawgeti(lua, -1, table->item_count + 1) != LUA_TNIL) {
        Value *item = value_create(copier->arena, VALUE_TABLE);
        if (!item) {
            return NO_MEMORY(error);
        }
        value_append(table, item);
        TRY(copy_value(copier, item, error));
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    TRY(list_keys(copier, table, error));
    for (Value *field = table->fields; field; field = field->next) {
        lua_getfield(lua, -1, field->key);
        TRY(copy_value(copier, field, error));
        lua_pop(lua, 1);
    }
    copier->depth--;
    return STRAND_OK;
}

static Status copy_value(Copier *copier, Value *value, Error *error)
{
    lua_State *lua = copier->lua;
    if (++copier->values > MOST_VALUES) {
        return REFUSE(value, error, "a scenario may hold at most %d values", MOST_VALUES);
    }
    switch (lua_type(lua, -1)) {
    case LUA_TBOOLEAN:
        value->type = VALUE_FLAG;
        value->number = lua_toboolean(lua, -1);
        return STRAND_OK;
    case LUA_TNUMBER:
        value->type = VALUE_NUMBER;
        value->number = lua_tonumber(lua, -1);
        return STRAND_OK;
    case LUA_TSTRING:
        value->type = VALUE_TEXT;
        return copy_text(copier, -1, value, &value->text, error);
    case LUA_TTABLE:
        return copy_table(copier, value, error);
    default:
        return REFUSE(value, error,
                      "is a function, but must be data, since no Lua runs after loading; a word "
                      "needs its brackets, as in finish()");
    }
}

Status value_from_lua(lua_State *lua, Arena *arena, Value **table, Error *error)
{
    Copier copier = {.lua = lua, .arena = arena};
    *table = value_create(arena, VALUE_TABLE);
    return *table ? copy_value(&copier, *table, error) : NO_MEMORY(error);
}
