/* Describes the file at a path. */
#include "libsys.h"

int _stat(const char *path, struct stat *status)
{
    return __sz32_status((uintptr_t)path, status, SZ32_CALL_STAT);
}
