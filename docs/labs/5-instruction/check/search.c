/* Compares a block with 64 windows, STEP bytes apart. */
#include "../lab.h"
#include "common/trial.h"

#ifndef STEP
#define STEP 4
#endif

enum {
    WINDOWS = 64,
    ROW_WORDS = (BLOCK_BYTES + WINDOWS * STEP) / 4 + 2
};

static uint32_t block[BLOCK_BYTES / 4], row[ROW_WORDS];

void trial(void)
{
    for (uint32_t i = 0; i < BLOCK_BYTES / 4; i++)
        block[i] = trial_random();
    for (uint32_t i = 0; i < ROW_WORDS; i++)
        row[i] = trial_random();
    uint32_t digest = 0;
    for (uint32_t n = 0; n < WINDOWS; n++) {
        uint32_t sum = difference((const uint8_t *)block, (const uint8_t *)&row[1] + n * STEP);
        if (n < 4)
            trial_word(sum, "difference, with the window %u bytes past a multiple of 4",
                       n * STEP % 4);
        digest = digest * 3 + sum;
    }
    trial_word(digest, "a digest of all 64 differences");
}
