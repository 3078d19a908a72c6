/* What the judge compares difference.c with. */
#include <stdlib.h>

#include "../lab.h"

uint32_t difference(const uint8_t *block, const uint8_t *window)
{
    uint32_t sum = 0;
    for (uint32_t i = 0; i < BLOCK_BYTES; i++)
        sum += (uint32_t)abs(block[i] - window[i]);
    return sum;
}
