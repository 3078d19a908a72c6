/* Writes to a file, and sees to it that a fault loses nothing printed before it. */
#include <stdio.h>

#include "libsys.h"

int _write(int file, const void *buffer, size_t size)
{
    return __sz32_call(file, (uintptr_t)buffer, size, SZ32_CALL_WRITE);
}

/* stdout keeps a line back until it ends. Told where, the host can print the rest by itself. */
static void show_host_stdout(void)
{
    const FILE *stream = stdout;
    host_request(SZ32_CALL_UNWRITTEN, (uintptr_t)&stream->_bf._base, (uintptr_t)&stream->_p,
                 (uintptr_t)&stream->_file);
}

/* Before every constructor, since those may print too. */
__attribute__((used,
               section(".preinit_array"))) static void (*const first)(void) = show_host_stdout;
