/* Times the CRC of 4 KiB, in the best way that the system has. */
#include <inttypes.h>
#include <soc.h>
#include <stdio.h>
#include <sz32.h>

#include "steps.h"

enum {
    WORDS = 1024
};

static uint32_t message[WORDS];
static uint32_t table[256];

static __attribute__((noinline)) uint32_t message_crc(void)
{
    uint32_t crc = UINT32_MAX;
#if defined SOC_UNIT_CRC_WORD
#pragma GCC unroll 8
    for (size_t i = 0; i < WORDS; i++)
        crc = soc_crc_word(crc, message[i]);
#elif defined SOC_CRC_VALUE
    /* One register list moves eight words. */
    SOC_CRC_VALUE = crc;
    for (size_t i = 0; i < WORDS; i += 8)
        __asm__ volatile("ldm [%0], {r6-r13}\n\tstm {r6-r13}, [%1]"
                         :
                         : "r"(&message[i]), "r"(&SOC_CRC_DATA)
                         : "r6", "r7", "r8", "r9", "r10", "r11", "r12", "r13", "memory");
    crc = SOC_CRC_VALUE;
#else
    const uint8_t *bytes = (const uint8_t *)message;
#pragma GCC unroll 8
    for (size_t i = 0; i < sizeof message; i++)
        crc = crc << 8 ^ table[crc >> 24 ^ bytes[i]];
#endif
    return crc;
}

int main(void)
{
    for (uint32_t i = 0; i < 256; i++)
        table[i] = crc_steps(i << 24, 8);
    for (uint32_t i = 0; i < WORDS; i++)
        message[i] = i * 2654435761U;

    uint64_t start = sz32_cycles();
    uint32_t crc = message_crc();
    uint32_t cycles = (uint32_t)(sz32_cycles() - start);
    printf("CRC %08" PRIx32 " in %" PRIu32 " cycles\n", crc, cycles);
    return 0;
}
