/* Makes and removes folders. */
#include "base/folder.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    OPEN_FOLDERS = 16
};

bool folder_make_temporary(char path[PATH_MAX], struct error *error)
{
    const char *parent = getenv("TMPDIR");
    if (!parent || parent[0] == '\0')
        parent = P_tmpdir;
    (void)snprintf(path, PATH_MAX, "%s/sz32-XXXXXX", parent);
    return mkdtemp(path) || error_system(error, "cannot make a folder in %s", parent);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

bool folder_remove(const char *path)
{
    return nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0;
}
