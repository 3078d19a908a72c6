/* Part 3. Make this faster with soc_sad. */
#include <soc.h>

#include "lab.h"

uint32_t difference(const uint8_t *block, const uint8_t *window)
{
    uint32_t sum = 0;
    for (uint32_t i = 0; i < BLOCK_BYTES; i++)
        sum += block[i] > window[i] ? block[i] - window[i] : window[i] - block[i];
    return sum;
}
