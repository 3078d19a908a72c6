/* The heap: from the end of the image up to the arguments, which lie below the stack. */
#include <errno.h>

#include "libsys.h"

extern char __heap_start[];      /* from the linker script */
extern uintptr_t __sz32_start[]; /* from crt0 */

void *_sbrk(ptrdiff_t increment)
{
    static size_t used;
    size_t room = __sz32_start[SZ32_START_ARGV / 4] - (uintptr_t)__heap_start - used;
    if (increment < 0 ? -(size_t)increment > used : (size_t)increment > room) {
        errno = ENOMEM;
        return (void *)-1;
    }
    void *old_end = __heap_start + used;
    used += increment;
    return old_end;
}
