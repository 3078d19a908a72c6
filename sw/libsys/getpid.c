/* There is one process. */
#include "libsys.h"

int _getpid(void)
{
    return 1;
}
