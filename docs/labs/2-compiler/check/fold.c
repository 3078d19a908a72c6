#include "../lab.h"
#include "common/trial.h"

/* Gives 16 * total + word, and spoils every register that a function may. */
uint32_t append(uint32_t total, uint32_t word);

__asm__(".text\n"
        "append:\n"
        "    lsl r4, #4, r4\n"
        "    add r5, r4\n"
        "    .irp n, 1, 2, 3, 5, 6, 7\n"
        "    mov #0xbad, r\\n\n"
        "    .endr\n"
        "    ret\n");

/* Calls fold itself, so fold cannot keep its state in variables. */
static uint32_t append_twice(uint32_t total, uint32_t word)
{
    const uint32_t words[] = {word, word};
    return fold(words, 2, append, total);
}

void trial(void)
{
    for (uint32_t n = 1; n <= 40; n++) {
        uint32_t words[4], count = n % 5, start = trial_random() >> 28;
        for (uint32_t i = 0; i < 4; i++)
            words[i] = trial_random() >> 28;
        trial_word(fold(words, count, n <= 30 ? append : append_twice, start),
                   "fold({%u, %u, %u, %u}, %u, join, %u), where join %s", words[0], words[1],
                   words[2], words[3], count, start,
                   n <= 30 ? "gives 16 * total + word" : "itself calls fold");
    }
}
