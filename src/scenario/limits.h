/* What a scenario may ask for. docs/scenarios.md lists the same figures. */
#pragma once

enum {
    MOST_SCRIPT_BYTES = 4000000, /* of each file or text */
    MOST_SCRIPT_FILES = 256,
    MOST_LUA_BYTES = 64000000,
    MOST_LUA_INSTRUCTIONS = 10000000,
    MOST_MATCH_WORK = 100000000, /* steps that one call of string.find and its kin could take */
    MOST_NESTING = 32,
    MOST_VALUES = 500000,
    MOST_KEYS = 256,        /* in one table */
    MOST_TEXT_BYTES = 4000, /* of one text in the returned table */
    MOST_NOTES = 200,
    MOST_VEHICLES = 64,
    MOST_CRAFT = 64,
    MOST_THINGS = 20000, /* in any other list */
    MOST_SCENES = 1000,
    MOST_EXPECTATIONS = 1000,
    MOST_LOG_BYTES = 256000000,
    MOST_LOG_COLUMNS = 4096
};

/* s: a duration or a wait. */
#define LONGEST_TIME 1e7

/* s of the processor for a script, which bounds the work that no instruction counts. */
#define MOST_LUA_SECONDS 0.5
