/* Ends the program at once. */
#include <unistd.h>

#include "libsys.h"

void _exit(int status)
{
    for (;;)
        host_store(SZ32_PORT_EXIT, status);
}
