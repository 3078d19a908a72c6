/* The time of day, for gettimeofday and time. */
#include "libsys.h"

int _gettimeofday(struct timeval *time, void *zone)
{
    if (time) {
        uint64_t now = __sz32_microseconds();
        time->tv_sec = (time_t)(now / MICROSECONDS_PER_SECOND);
        time->tv_usec = (suseconds_t)(now % MICROSECONDS_PER_SECOND);
    }
    if (zone)
        *(struct timezone *)zone = (struct timezone){0};
    return 0;
}
