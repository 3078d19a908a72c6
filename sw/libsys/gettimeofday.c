/* The time of day, for gettimeofday and time. */
#include "libsys.h"

_Static_assert(SZ32_CYCLES_PER_SECOND == 1000000, "a cycle is not a microsecond");

int _gettimeofday(struct timeval *time, void *zone)
{
    if (time) {
        uint64_t now = sz32_cycles();
        time->tv_sec = (time_t)(now / SZ32_CYCLES_PER_SECOND);
        time->tv_usec = (suseconds_t)(now % SZ32_CYCLES_PER_SECOND);
    }
    if (zone)
        *(struct timezone *)zone = (struct timezone){0};
    return 0;
}
