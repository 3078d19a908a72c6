/* Says whether a file exists, and what its owner may do with it. */
#include <errno.h>
#include <unistd.h>

#include "libsys.h"

int access(const char *path, int wanted)
{
    struct stat status;
    if (_stat(path, &status) < 0)
        return -1;
    mode_t needed = (wanted & R_OK ? S_IRUSR : 0) | (wanted & W_OK ? S_IWUSR : 0) |
                    (wanted & X_OK ? S_IXUSR : 0);
    if ((status.st_mode & needed) == needed)
        return 0;
    errno = EACCES;
    return -1;
}
