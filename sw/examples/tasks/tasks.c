/* A pre-emptive task switcher: at each tick the next task runs. No task ever yields. */
#include <inttypes.h>
#include <soc.h>
#include <stdatomic.h>
#include <stdio.h>

enum {
    TASKS = 4, /* main is the first */
    STACK_WORDS = 128,
    SAVED_WORDS = 7, /* what switch_stacks pushes */
    TICK_CLOCKS = 997,
    ROUNDS = 2000,
};

void switch_stacks(uint32_t **from, uint32_t *to);

static uint32_t stacks[TASKS][STACK_WORDS];
static uint32_t *tops[TASKS];
static uint32_t running, switches;
static atomic_uint total;
static atomic_uint finished;

static void tick(void)
{
    uint32_t leaving = running;
    sz32_alarm_take(SOC_TICK);
    running = (running + 1) % TASKS;
    switches++;
    switch_stacks(&tops[leaving], tops[running]);
}

/* A task starts inside the handler, so with interrupts off. */
static _Noreturn void worker(void)
{
    sz32_interrupts_on();
    for (uint32_t i = 0; i < ROUNDS; i++)
        total++;
    finished++;
    for (;;)
        continue;
}

int main(void)
{
    for (uint32_t task = 1; task < TASKS; task++) {
        stacks[task][0] = (uint32_t)(uintptr_t)worker;
        tops[task] = &stacks[task][SAVED_WORDS];
    }
    sz32_interrupt_attach(SOC_TICK_LINE, tick);
    sz32_alarm_set(SOC_TICK, TICK_CLOCKS);
    sz32_interrupts_on();
    while (finished < TASKS - 1)
        continue;
    sz32_interrupts_off();
    printf("%d tasks counted to %u, in %" PRIu32 " turns\n", TASKS - 1, total, switches);
    return 0;
}
