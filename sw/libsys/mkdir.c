/* Makes a folder. */
#include "libsys.h"

int mkdir(const char *path, mode_t mode)
{
    return __sz32_call((uintptr_t)path, mode, 0, SZ32_CALL_MKDIR);
}
