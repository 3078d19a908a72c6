#include "../lab.h"
#include "common/trial.h"

/* The pipeline has no `ret`, so schedule.s ends with a branch to here. */
__asm__(".text\n.global computed\ncomputed: ret");

void trial(void)
{
    for (uint32_t n = 0; n < 10; n++) {
        uint32_t w[9] = {0};
        for (uint32_t i = 0; i < 5; i++)
            w[i] = trial_random() >> (n == 0 ? 24 : 0);
        compute(w);
        for (uint32_t i = 5; i < 9; i++)
            trial_word(w[i], "result %u of 0x%x, 0x%x, 0x%x, 0x%x, 0x%x", i - 4, w[0], w[1], w[2],
                       w[3], w[4]);
    }
}
