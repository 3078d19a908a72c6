/* Opens a file in a granted folder. */
#include <fcntl.h>

#include "libsys.h"

#define SAME(flag) _Static_assert((flag) == SZ32_##flag, #flag " differs from the host's")
SAME(O_ACCMODE);
SAME(O_APPEND);
SAME(O_CREAT);
SAME(O_TRUNC);
SAME(O_EXCL);
SAME(O_NOFOLLOW);
SAME(O_DIRECTORY);

int _open(const char *path, int flags, mode_t mode)
{
    return __sz32_call((uintptr_t)path, flags, mode, SZ32_CALL_OPEN);
}
