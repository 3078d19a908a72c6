/* CRC-32/MPEG-2, a bit at a time. */
#ifndef STEPS_H
#define STEPS_H

#include <stdint.h>

static inline uint32_t crc_steps(uint32_t crc, uint32_t count)
{
    while (count-- > 0)
        crc = crc << 1 ^ (crc >> 31 ? 0x04c11db7U : 0);
    return crc;
}

#endif
