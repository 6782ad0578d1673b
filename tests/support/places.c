#include "support/places.h"

#include "support/check.h"

#include <ftw.h>
#include <stdio.h>

/* Keeps every path reachable, so that none counts as a leak. */
typedef struct Kept {
    struct Kept *next;
    char path[];
} Kept;

static Kept *kept;
static char scratch[] = "/tmp/strand-test-XXXXXX";

static const char *joined(const char *folder, const char *name)
{
    const size_t size = strlen(folder) + strlen(name) + 2;
    Kept *entry = malloc(sizeof *entry + size);
    assert_that(entry);
    (void)snprintf(entry->path, size, "%s/%s", folder, name);
    entry->next = kept;
    kept = entry;
    return entry->path;
}

const char *source_path(const char *relative)
{
    return joined(SOURCE_FOLDER, relative);
}

const char *build_path(const char *relative)
{
    return joined(BUILD_FOLDER, relative);
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
    (void)info, (void)type, (void)walk;
    return remove(path);
}

static void remove_scratch(void)
{
    (void)nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name)
{
    static bool made;
    if (!made) {
        assert_that(mkdtemp(scratch) && atexit(remove_scratch) == 0);
        made = true;
    }
    return joined(scratch, name);
}

const char *scratch_bytes(const char *name, const void *bytes, size_t size)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    assert_that(file);
    const size_t written = fwrite(bytes, 1, size, file);
    assert_that(fclose(file) == 0 && written == size);
    return path;
}

const char *scratch_text(const char *name, const char *text)
{
    return scratch_bytes(name, text, strlen(text));
}
