/* Sets an open file's size. */
#include <unistd.h>

#include "libsys.h"

int ftruncate(int file, off_t size)
{
    return __sz32_call(file, size, 0, SZ32_CALL_TRUNCATE);
}
