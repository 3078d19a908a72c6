/* Says whether a file is a terminal. The standard streams always seem to be. */
#include <errno.h>

#include "libsys.h"

int _isatty(int file)
{
    struct stat status;
    if (_fstat(file, &status) < 0)
        return 0;
    if (S_ISCHR(status.st_mode))
        return 1;
    errno = ENOTTY;
    return 0;
}
