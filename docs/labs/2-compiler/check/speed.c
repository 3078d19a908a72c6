/* Dims a text of 240 characters five times. */
#include "../lab.h"
#include "common/trial.h"

enum {
    WORDS = 60
};

static uint32_t text[WORDS + 1];

void trial(void)
{
    uint32_t checksum = 0, digest = 0;
    for (uint32_t i = 0; i < WORDS; i++)
        text[i] = (trial_random() & 0x3f3f3f3f) | 0x40404040;
    for (uint32_t n = 0; n < 5; n++)
        dim((char *)text, &checksum);
    for (uint32_t i = 0; i < WORDS; i++)
        digest = (digest << 1 | digest >> 31) ^ text[i];
    trial_word(checksum, "the checksum, after dimming 240 characters five times");
    trial_word(digest, "a digest of those characters");
}
