#include "../lab.h"
#include "common/trial.h"

void trial(void)
{
    for (uint32_t n = 0; n < 390; n++) {
        uint32_t a = n % 13 == 12 ? trial_value() : n % 13;
        uint32_t b = trial_value(), c = trial_value();
        trial_word(third(a, b, c), "third(%u, 0x%08x, 0x%08x)", a, b, c);
    }
}
