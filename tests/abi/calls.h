/* Every public function, as write_calls.py finds them in the headers. Both lists end with zeros. */
#pragma once

#include <strand/types.h>

enum { MOST_PARAMETERS = 12, NO_STATUS = -1 };

typedef struct Function {
    const char *name;
    int (*call)(void *const *
                    arguments); /* Takes the arguments' addresses; gives its status or NO_STATUS. */
    const char *parameters[MOST_PARAMETERS + 1];
} Function;

typedef struct Settings {
    const char *type;
    const strand_schema *(*schema)(void);
} Settings;

extern const Function functions[];
extern const Settings all_settings[];
