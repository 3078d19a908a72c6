/* A system's timer. <soc.h> names each one: sz32_timer_read(SOC_TIMER). */
#ifndef SZ32_TIMER_H
#define SZ32_TIMER_H

#include <stdint.h>

struct sz32_timer {
    const volatile uint32_t low;
    const volatile uint32_t high;
};

/* Clocks since reset. */
static inline uint64_t sz32_timer_read(const struct sz32_timer *timer)
{
    for (;;) {
        uint32_t high = timer->high, low = timer->low;
        if (timer->high == high)
            return (uint64_t)high << 32 | low;
    }
}

#endif
