/* Closes a file. */
#include "libsys.h"

int _close(int file)
{
    return __sz32_call(file, 0, 0, SZ32_CALL_CLOSE);
}
