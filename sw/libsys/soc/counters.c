/* The clocks of a chip, which rest on its timer. Nothing there counts instructions. */
#include <sz32/timer.h>

#include "../libsys.h"

/* From the linker script. The second is a number, and no address. */
extern const struct sz32_timer __sz32_timer;
extern const char __sz32_hertz[];

uint64_t sz32_cycles(void)
{
    return sz32_timer_read(&__sz32_timer);
}

uint64_t __sz32_microseconds(void)
{
    uint64_t cycles = sz32_cycles();
    uint32_t hertz = (uintptr_t)__sz32_hertz;
    return cycles / hertz * MICROSECONDS_PER_SECOND +
           cycles % hertz * MICROSECONDS_PER_SECOND / hertz;
}
