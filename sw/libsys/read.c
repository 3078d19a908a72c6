/* Reads from a file. */
#include "libsys.h"

int _read(int file, void *buffer, size_t size)
{
    return __sz32_call(file, (uintptr_t)buffer, size, SZ32_CALL_READ);
}
