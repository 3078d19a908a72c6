/* An RTOS's timers: a list sorted by deadline, whose entries call back through pointers. */
#include "bench.h"

enum {
    TIMERS = 48,
    TICKS = 20000
};

struct kernel;

struct timer {
    struct timer *next;
    uint32_t deadline;
    uint16_t period;
    uint8_t number;
    void (*expire)(struct kernel *kernel, struct timer *timer);
};

struct kernel {
    struct timer *waiting;
    uint32_t now, seed, checksum;
};

static void start(struct kernel *kernel, struct timer *timer, uint32_t delay)
{
    timer->deadline = kernel->now + delay;
    struct timer **place = &kernel->waiting;
    while (*place && (int32_t)((*place)->deadline - timer->deadline) <= 0)
        place = &(*place)->next;
    timer->next = *place;
    *place = timer;
}

static void repeat(struct kernel *kernel, struct timer *timer)
{
    start(kernel, timer, timer->period);
}

static void back_off(struct kernel *kernel, struct timer *timer)
{
    start(kernel, timer, 1 + (next_random(&kernel->seed) >> 16) % timer->period);
}

static void tick(struct kernel *kernel)
{
    kernel->now++;
    while (kernel->waiting->deadline == kernel->now) {
        struct timer *timer = kernel->waiting;
        kernel->waiting = timer->next;
        kernel->checksum = mix(kernel->checksum, kernel->now + timer->number);
        timer->expire(kernel, timer);
    }
}

uint32_t benchmark(uint32_t seed)
{
    struct timer timers[TIMERS];
    struct kernel kernel = {.now = seed, .seed = seed};
    for (int i = 0; i < TIMERS; i++) {
        timers[i] = (struct timer){
            .period = (uint16_t)(10 + next_random(&seed) % 128),
            .number = (uint8_t)i,
            .expire = i % 3 ? repeat : back_off,
        };
        repeat(&kernel, &timers[i]);
    }
    for (int i = 0; i < TICKS; i++)
        tick(&kernel);
    return kernel.checksum;
}
