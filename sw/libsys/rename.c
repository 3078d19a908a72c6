/* Renames a file or folder, replacing what has the new name. */
#include "libsys.h"

int _rename(const char *from, const char *to)
{
    return __sz32_call((uintptr_t)from, (uintptr_t)to, 0, SZ32_CALL_RENAME);
}
