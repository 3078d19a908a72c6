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

uint64_t sz32_instructions(void)
{
    return count(INSTRUCTIONS);
}
