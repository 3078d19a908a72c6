#include "../lab.h"
#include "common/trial.h"

void trial(void)
{
    for (uint32_t n = 0; n < 200; n++) {
        uint32_t a = trial_left(n), b = trial_right(n);
        trial_word((uint32_t)add_saturated((int32_t)a, (int32_t)b), "add_saturated(0x%08x, 0x%08x)",
                   a, b);
    }
}
