/* Processor time, for times and clock: the cycle count's low 32 bits. */
#include <time.h>

#include "libsys.h"

_Static_assert(CLOCKS_PER_SEC == SZ32_CYCLES_PER_SECOND, "a tick of clock() is not a cycle");

clock_t _times(struct tms *times)
{
    clock_t now = (clock_t)sz32_cycles();
    if (times)
        *times = (struct tms){.tms_utime = now};
    return now;
}
