/* Tries the function of wide.s that -DFUNCTION names. */
#include "../lab.h"
#include "common/trial.h"

#ifndef FUNCTION
#define FUNCTION add64
#endif
#define QUOTED(name) #name
#define NAME(name) QUOTED(name)

void trial(void)
{
    for (uint32_t n = 0; n < 200; n++) {
        uint64_t a = trial_left(n), b = trial_right(n);
        if (n >= TRIAL_PAIRS) {
            a |= (uint64_t)trial_value() << 32;
            b |= n % 4 == 0 ? a >> 32 << 32 : (uint64_t)trial_value() << 32;
        }
        trial_wide(FUNCTION(a, b), NAME(FUNCTION) "(0x%016llx, 0x%016llx)", a, b);
    }
}
