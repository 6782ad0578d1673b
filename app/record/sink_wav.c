/* --wav: the sound alone. */
#include "record/soundtrack.h"

static Status prepare(void *user, Session *session, Error *error)
{
    return soundtrack_prepare(user, session, error);
}

static Status begin(void *user, Session *session, const char *path, Error *error)
{
    (void)session;
    return soundtrack_begin(user, path, error);
}

static Status step(void *user, Session *session, Error *error)
{
    return soundtrack_follow(user, session, error);
}

static Status end(void *user, Session *session, Error *error)
{
    return soundtrack_end(user, session, error);
}

static void release(void *user)
{
    soundtrack_release(user);
}

const SinkType wav_sink = {.option = "wav",
                           .size = sizeof(Soundtrack),
                           .prepare = prepare,
                           .begin = begin,
                           .step = step,
                           .end = end,
                           .release = release};
