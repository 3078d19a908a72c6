/* Adds 40 numbers of 250 words to one more. */
#include "../lab.h"
#include "common/trial.h"

enum {
    WORDS = 250
};

static uint32_t step[WORDS], totals[2][WORDS];

void trial(void)
{
    for (uint32_t i = 0; i < WORDS; i++)
        step[i] = trial_random();
    uint32_t carries = 0, digest = 0;
    for (uint32_t n = 0; n < 40; n++)
        carries += add_words(totals[~n & 1], totals[n & 1], step, WORDS);
    for (uint32_t i = 0; i < WORDS; i++)
        digest = (digest << 1 | digest >> 31) ^ totals[0][i];
    trial_word(carries, "the carries of 40 sums of 250 words");
    trial_word(digest, "a digest of 40 sums of 250 words");
}
