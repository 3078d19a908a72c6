/* Interrupts, on a system that has them: sz32_interrupt_attach(SOC_ALARM_LINE, tick). */
#ifndef SZ32_INTERRUPTS_H
#define SZ32_INTERRUPTS_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Calls `handler` while the line is high, so it must make the device lower it. Null detaches. The
 * handler runs with interrupts off, on the stack of whatever it interrupted. */
void sz32_interrupt_attach(uint32_t line, void (*handler)(void));

/* They are off at the start. */
void sz32_interrupts_on(void);

/* Returns what sz32_interrupts_restore needs to undo it, so these pairs may nest. */
uint32_t sz32_interrupts_off(void);
void sz32_interrupts_restore(uint32_t status);

#ifdef __cplusplus
}
#endif

#endif
