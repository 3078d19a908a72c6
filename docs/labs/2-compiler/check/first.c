#include "../lab.h"
#include "common/trial.h"

/* From -8,388,608 to 8,388,607, so that nothing overflows. The first are small. */
static int32_t operand(uint32_t n)
{
    return (int32_t)trial_random() >> (n < 50 ? 25 : 8);
}

void trial(void)
{
    for (uint32_t n = 0; n < 200; n++) {
        int32_t a = operand(n), b = operand(n);
        trial_word((uint32_t)first(a, b), "first(%d, %d)", a, b);
    }
}
