/* Processor time, for times and clock: the low 32 bits of the microseconds. */
#include <time.h>

#include "libsys.h"

_Static_assert(CLOCKS_PER_SEC == MICROSECONDS_PER_SECOND, "a tick of clock() is not a microsecond");

clock_t _times(struct tms *times)
{
    clock_t now = (clock_t)__sz32_microseconds();
    if (times)
        *times = (struct tms){.tms_utime = now};
    return now;
}
