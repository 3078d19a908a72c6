/* A system's alarm. <soc.h> names each one: sz32_alarm_set(SOC_ALARM, SOC_HERTZ / 100). */
#ifndef SZ32_ALARM_H
#define SZ32_ALARM_H

#include <stdbool.h>
#include <stdint.h>

struct sz32_alarm {
    volatile uint32_t period;
    const volatile uint32_t rung;
};

/* It rings after each `clocks` from now; with 0, never. This also ends a ring. */
static inline void sz32_alarm_set(struct sz32_alarm *alarm, uint32_t clocks)
{
    alarm->period = clocks;
}

/* Whether it has rung. Asking ends the ring, so a handler must. */
static inline bool sz32_alarm_take(struct sz32_alarm *alarm)
{
    return alarm->rung != 0;
}

#endif
