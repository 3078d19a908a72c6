/* The cycle and instruction counters, on which every clock rests. */
#include "libsys.h"

enum counter {
    CYCLES,
    INSTRUCTIONS,
    COUNTERS
};

static uint64_t count(enum counter counter)
{
    uint64_t counts[COUNTERS];
    host_request(SZ32_CALL_COUNTERS, (uintptr_t)counts, 0, 0);
    return counts[counter]; /* NOLINT(*UndefReturn): the host has filled it */
}

uint64_t sz32_cycles(void)
{
    return count(CYCLES);
}

_Static_assert(SZ32_CYCLES_PER_SECOND == MICROSECONDS_PER_SECOND, "a cycle is not a microsecond");
uint64_t __sz32_microseconds(void) __attribute__((alias("sz32_cycles")));

uint64_t sz32_instructions(void)
{
    return count(INSTRUCTIONS);
}
