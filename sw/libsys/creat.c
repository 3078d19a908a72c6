/* Opens a new or emptied file for writing. */
#include <fcntl.h>

#include "libsys.h"

int creat(const char *path, mode_t mode)
{
    return _open(path, O_WRONLY | O_CREAT | O_TRUNC, mode);
}
