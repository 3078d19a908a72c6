/* What a signal does when it has no handler. */
#include <errno.h>
#include <signal.h>

#include "libsys.h"

int _kill(int process, int signal)
{
    if (signal < 0 || signal >= NSIG) {
        errno = EINVAL;
        return -1;
    }
    if (process > _getpid()) {
        errno = ESRCH;
        return -1;
    }
    switch (signal) {
    case 0:
    case SIGCHLD:
    case SIGCONT:
    case SIGURG:
    case SIGWINCH:
        break;
    default:
        host_store(SZ32_PORT_ABORT, signal == SIGABRT ? 0 : signal);
    }
    return 0;
}
