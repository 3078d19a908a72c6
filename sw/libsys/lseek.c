/* Moves within a file. */
#include "libsys.h"

off_t _lseek(int file, off_t offset, int origin)
{
    return __sz32_call(file, offset, origin, SZ32_CALL_SEEK);
}
