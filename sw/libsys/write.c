/* Writes to a file. */
#include "libsys.h"

int _write(int file, const void *buffer, size_t size)
{
    return __sz32_call(file, (uintptr_t)buffer, size, SZ32_CALL_WRITE);
}
