/* Sleeps for whole seconds. */
#include <time.h>
#include <unistd.h>

#include "libsys.h"

unsigned sleep(unsigned seconds)
{
    nanosleep(&(struct timespec){.tv_sec = seconds}, NULL);
    return 0;
}
