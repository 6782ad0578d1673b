#include "base/system_case.h"

#ifdef _WIN32
bool path_match_case(char path[PATH_SIZE])
{
    return path_is_file(path);
}
#else
#include "base/system.h"
#include "base/text.h"

#include <dirent.h>
#include <string.h>

/* `name` is the last part of `path`. Of several spellings the first in the alphabet wins, because
 * the order of a folder's entries differs between machines. */
static bool respell(const char *path, char *name)
{
    char folder[PATH_SIZE];
    path_folder(path, folder);
    DIR *entries = opendir(folder);
    if (!entries) {
        return false;
    }
    bool found = false;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        if (text_same(entry->d_name, name) && (!found || strcmp(entry->d_name, name) < 0)) {
            memcpy(name, entry->d_name, strlen(name) + 1);
            found = true;
        }
    }
    (void)closedir(entries);
    return found;
}

bool path_match_case(char path[PATH_SIZE])
{
    for (char *name = path + strspn(path, "/"); *name; name += strspn(name, "/")) {
        char *end = name + strcspn(name, "/");
        const char after = *end;
        *end = '\0';
        const bool found = system_entry(path).type != ENTRY_MISSING || respell(path, name);
        *end = after;
        if (!found) {
            return false;
        }
        name = end;
    }
    return path_is_file(path);
}
#endif
