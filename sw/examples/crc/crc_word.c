/* The instruction's model, which runs on the host. */
#include "steps.h"

uint32_t crc_word(uint32_t a, uint32_t b, uint32_t c);

uint32_t crc_word(uint32_t a, uint32_t b, uint32_t c)
{
    (void)c;
    return crc_steps(a ^ b, 32);
}
