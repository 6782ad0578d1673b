#include "drive/files.h"

#include "support/check.h"
#include "support/places.h"

static Arena arena;
static Reader *reader;

Node open_component(const char *name)
{
    if (reader) {
        reader_destroy(reader);
    }
    assert_ok(reader_create(&arena, NULL, &reader, &test_error));
    return reader_open(reader, name);
}

Node open_text(const char *json)
{
    return open_component(scratch_text("component.json", json));
}

Status component_status(void)
{
    return reader_status(reader, &test_error);
}
