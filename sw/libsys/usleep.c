/* Sleeps for microseconds. */
#include <time.h>
#include <unistd.h>

#include "libsys.h"

int usleep(useconds_t microseconds)
{
    const struct timespec span = {
        .tv_sec = microseconds / 1000000,
        .tv_nsec = (long)(microseconds % 1000000) * 1000,
    };
    return nanosleep(&span, NULL);
}
