/* Whether the events that conditions wait for can ever come. */
#pragma once

#include "scenario/programme.h"

/* Refuses a type that neither the library nor an action emits, and that `host_events` doesn't list.
 * That list may be NULL. Also refuses an event of the library's about something that isn't there.
 */
Status events_check(Loader *loader, const Programme *programme, const Value *host_events,
                    Error *error);
