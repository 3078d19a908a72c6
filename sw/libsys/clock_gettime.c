/* POSIX's clocks, which all tell the same time. */
#include <errno.h>
#include <time.h>

#include "libsys.h"

static int check(clockid_t clock)
{
    if (clock == CLOCK_REALTIME || clock == CLOCK_MONOTONIC || clock == CLOCK_PROCESS_CPUTIME_ID)
        return 0;
    errno = EINVAL;
    return -1;
}

int clock_gettime(clockid_t clock, struct timespec *time)
{
    if (check(clock) < 0)
        return -1;
    struct timeval now;
    _gettimeofday(&now, NULL);
    TIMEVAL_TO_TIMESPEC(&now, time);
    return 0;
}

int clock_getres(clockid_t clock, struct timespec *resolution)
{
    if (check(clock) < 0)
        return -1;
    if (resolution)
        *resolution = (struct timespec){.tv_nsec = NANOSECONDS_PER_MICROSECOND};
    return 0;
}
