/* Removes an empty folder. */
#include <unistd.h>

#include "libsys.h"

int rmdir(const char *path)
{
    return __sz32_call((uintptr_t)path, 0, 0, SZ32_CALL_RMDIR);
}
