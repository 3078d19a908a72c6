/* Removes a file. */
#include "libsys.h"

int _unlink(const char *path)
{
    return __sz32_call((uintptr_t)path, 0, 0, SZ32_CALL_UNLINK);
}
