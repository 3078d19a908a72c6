/* Folders for work in progress. */
#ifndef SZ32_BASE_FOLDER_H
#define SZ32_BASE_FOLDER_H

#include "base/error.h"

#include <limits.h>

/* Makes a new private folder under $TMPDIR or /tmp. */
bool folder_make_temporary(char path[PATH_MAX], struct error *error);

/* Removes a folder and all in it, without following symbolic links. False if anything is left. */
bool folder_remove(const char *path);

#endif
