#include "../lab.h"
#include "common/trial.h"

void trial(void)
{
    for (uint32_t n = 0; n < 50; n++) {
        uint32_t v[6];
        for (uint32_t i = 0; i < 6; i++)
            v[i] = n < 6 ? i == n : trial_random();
        trial_word(weigh(v[0], v[1], v[2], v[3], v[4], v[5]), "weigh(%u, %u, %u, %u, %u, %u)", v[0],
                   v[1], v[2], v[3], v[4], v[5]);
    }
}
