/* Gives energy 10,000 words in all, of which about half are negative. */
#include "../lab.h"
#include "common/trial.h"

enum {
    COUNT = 500,
    CALLS = 20
};

static int32_t values[COUNT + CALLS];

void trial(void)
{
    for (uint32_t i = 0; i < COUNT + CALLS; i++)
        values[i] = (int32_t)trial_random() >> 16;
    uint32_t digest = 0;
    for (uint32_t n = 0; n < CALLS; n++)
        digest = digest * 3 + energy(values + n, COUNT);
    trial_word(digest, "a digest of 20 calls with 500 words");
}
