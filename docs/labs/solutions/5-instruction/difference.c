#include <soc.h>

#include "lab.h"

uint32_t difference(const uint8_t *block, const uint8_t *window)
{
    uint32_t skipped = (uintptr_t)window % 4, sum = 0;
    const packed_bytes *left = (const packed_bytes *)block;
    const packed_bytes *right = (const packed_bytes *)(window - skipped);
    if (skipped == 0) {
        for (uint32_t i = 0; i < BLOCK_BYTES / 4; i++)
            sum = soc_sad(left[i], right[i], sum);
        return sum;
    }
    /* The lowest address is the most significant byte. */
    for (uint32_t i = 0; i < BLOCK_BYTES / 4; i++)
        sum = soc_sad(left[i], right[i] << 8 * skipped | right[i + 1] >> (32 - 8 * skipped), sum);
    return sum;
}
