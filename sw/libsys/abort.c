/* Ends the program with a fault, even if a handler for SIGABRT returns. */
#include <signal.h>
#include <stdlib.h>

#include "libsys.h"

/* raise is linked together with signal, so without it there can be no handler. */
#pragma weak raise

void abort(void)
{
    if (raise)
        raise(SIGABRT);
    for (;;)
        host_store(SZ32_PORT_ABORT, 0);
}
