/* The public functions that need no world. */
#include "base/system.h"
#include "base/text.h"

#include <string.h>

const char *strand_version(void)
{
    return STRAND_VERSION;
}

void strand_defaults(const strand_schema *schema, void *def, size_t size)
{
    if (!schema || !def || size < sizeof(uint32_t)) {
        return;
    }
    memset(def, 0, size);
    memcpy(def, schema->defaults, size < schema->size ? size : schema->size);
    *(uint32_t *)def = (uint32_t)size;
}

Status strand_share_path(const char *relative, char *path, size_t size, Error *error)
{
    REQUIRE(relative, error);
    REQUIRE(path, error);
    char prefix[PATH_SIZE];
    if (!system_own_file(prefix)) {
        return BAD_INPUT(error, "the library cannot find its own file, and so its data");
    }
    path_folder(prefix, prefix);
    path_folder(prefix, prefix);
    if (!text_format(path, size, "%s/share/%s", prefix, relative)) {
        return BAD_INPUT(error, "%s: the path needs more than %zu bytes", relative, size);
    }
    return STRAND_OK;
}
