/* Describes an open file. */
#include <stdio.h>
#include <unistd.h>

#include "libsys.h"

/* stdout keeps a line back until it ends. Told where, the host can print the rest after a fault. */
static void show_host_stdout(void)
{
    const FILE *stream = stdout;
    host_request(SZ32_CALL_UNWRITTEN, (uintptr_t)&stream->_bf._base, (uintptr_t)&stream->_p,
                 (uintptr_t)&stream->_file);
}

int _fstat(int file, struct stat *status)
{
    /* newlib asks this before it gives a stream a buffer. */
    if (file == STDOUT_FILENO)
        show_host_stdout();
    return __sz32_status(file, status, SZ32_CALL_FSTAT);
}
