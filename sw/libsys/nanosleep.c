/* Sleeps by running until the clock has moved on. */
#include <errno.h>
#include <time.h>

#include "libsys.h"

int nanosleep(const struct timespec *span, struct timespec *left)
{
    (void)left; /* nothing can cut a sleep short */
    if (span->tv_sec < 0 || span->tv_nsec < 0 || span->tv_nsec >= NANOSECONDS_PER_SECOND) {
        errno = EINVAL;
        return -1;
    }
    uint64_t end = __sz32_microseconds() + (uint64_t)span->tv_sec * MICROSECONDS_PER_SECOND +
                   (span->tv_nsec + NANOSECONDS_PER_MICROSECOND - 1) / NANOSECONDS_PER_MICROSECOND;
    while (__sz32_microseconds() < end)
        continue;
    return 0;
}
