/* Who drives: a person or a controller, an autopilot, or a log. */
#include "base/text.h"
#include "cli/session.h"

#include <string.h>

static Status set_input(Session *session, strand_channel channel, double value, Error *error)
{
    TRY(strand_channel_set(session->world, channel, value, error));
    for (int i = 0; sink_types[i]; i++) {
        if (session->sinks[i] && sink_types[i]->input) {
            TRY(sink_types[i]->input(session->sinks[i], session, channel, error));
        }
    }
    return STRAND_OK;
}

strand_channel session_channel(const Session *session, const char *owner, const char *quantity)
{
    char name[2 * STRAND_NAME_SIZE];
    text_format(name, sizeof name, "%s.%s", owner ? owner : "", quantity);
    for (strand_channel channel = 0; channel < strand_channel_count(session->world); channel++) {
        if (strcmp(strand_channel_describe(session->world, channel)->name, name) == 0) {
            return channel;
        }
    }
    return -1;
}

/* The switch of a thing's `inputs` file or of its autopilot, or -1. */
static strand_channel find_driver(const Session *session, const char *name, bool autopilot)
{
    return autopilot ? session_channel(session, name, "autopilot")
                     : session_channel(session, "inputs", name);
}

bool session_can_be_automatic(const Session *session, const char *name)
{
    return find_driver(session, name, false) >= 0 || find_driver(session, name, true) >= 0;
}

bool session_is_automatic(const Session *session, const char *name)
{
    return strand_channel_value(session->world, find_driver(session, name, false)) > 0 ||
           strand_channel_value(session->world, find_driver(session, name, true)) > 0;
}

Status session_hand_over(Session *session, const char *name, bool automatic, Error *error)
{
    const strand_channel drivers[] = {find_driver(session, name, false),
                                      find_driver(session, name, true)};
    for (int i = 0; i < 2; i++) {
        const double wanted = automatic && (i == 0 || drivers[0] < 0);
        if (drivers[i] >= 0 && strand_channel_value(session->world, drivers[i]) != wanted) {
            TRY(set_input(session, drivers[i], wanted, error));
        }
    }
    return STRAND_OK;
}

Status session_set(Session *session, strand_channel channel, double value, Error *error)
{
    static const char *const controls[] = {".steering", ".throttle", ".brake", NULL};
    TRY(set_input(session, channel, value, error));
    const char *name = strand_channel_describe(session->world, channel)->name;
    const char *dot = strrchr(name, '.');
    if (!dot || labels_index(controls, dot) < 0) {
        return STRAND_OK;
    }
    char owner[STRAND_NAME_SIZE];
    text_format(owner, sizeof owner, "%.*s", (int)(dot - name), name);
    return session_hand_over(session, owner, false, error);
}
