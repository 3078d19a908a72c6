/* Host calls that report failure through errno. */
#include <errno.h>

#include "libsys.h"

#define SAME(name, number) _Static_assert((name) == (number), #name " differs from the host's");
SZ32_ERRORS(SAME)

int __sz32_call(uintptr_t first, uintptr_t second, uintptr_t third, uint32_t call)
{
    int32_t result = host_request(call, first, second, third);
    if (result >= 0)
        return result;
    errno = -result;
    return -1;
}
