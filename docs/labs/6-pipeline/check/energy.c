#include "../lab.h"
#include "common/trial.h"

void trial(void)
{
    static const int32_t EDGES[] = {0, 1, -1, 32767, -32768};
    for (uint32_t i = 0; i < 5; i++)
        trial_word(energy(&EDGES[i], 1), "energy({%d}, 1)", EDGES[i]);
    for (uint32_t n = 0; n < 54; n++) {
        int32_t v[17];
        uint32_t count = n / 3;
        for (uint32_t i = 0; i < 17; i++)
            v[i] = (int32_t)trial_random() >> 16;
        trial_word(energy(v, count), "energy({%d, %d, %d, ...}, %u)", v[0], v[1], v[2], count);
    }
}
