/* What the judge compares schedule.s and energy.s with. */
#include "../lab.h"

void compute(uint32_t words[9])
{
    words[5] = words[0] + words[1];
    words[6] = words[2] - words[3];
    words[7] = words[0] & words[4];
    words[8] = (words[5] ^ words[6]) + words[4];
}

uint32_t energy(const int32_t *values, uint32_t count)
{
    uint32_t sum = 0;
    for (uint32_t i = 0; i < count; i++)
        if (values[i] > 0)
            sum += (uint32_t)(values[i] * values[i]);
    return sum;
}
