/* Tries add_words on numbers of SHORTEST to 6 words. */
#include "../lab.h"
#include "common/trial.h"

#ifndef SHORTEST
#define SHORTEST 1
#endif

/* Calls it with C as the caller chooses, since a function may count on no flag. */
uint32_t add_words_after(uint32_t *sum, const uint32_t *a, const uint32_t *b, uint32_t count);
uint32_t carry_is_clear;

__asm__(".text\n"
        "add_words_after:\n"
        "    la  carry_is_clear, r1\n"
        "    ldw [r1], r1\n"
        "    cmp r1, #1\n"
        "    bra add_words\n");

void trial(void)
{
    for (uint32_t n = 0; n < 70; n++) {
        uint32_t count = SHORTEST + n * (7 - SHORTEST) / 70;
        uint32_t a[6], b[6], sum[7] = {0};
        for (uint32_t i = 0; i < 6; i++) {
            a[i] = trial_value();
            b[i] = n % 3 == 2 && i > 0 ? ~a[i] : trial_value();
        }
        carry_is_clear = n % 2;
        uint32_t carry = add_words_after(sum, a, b, count);
        const char *entry = n % 2 ? "clear" : "set";
        for (uint32_t i = 0; i < count; i++)
            trial_word(sum[i], "count %u, C %s at the call: sum[%u], from 0x%08x and 0x%08x", count,
                       entry, i, a[i], b[i]);
        trial_word(sum[count], "count %u: the word after the sum", count);
        trial_word(carry, "count %u, C %s at the call: the carry returned", count, entry);
    }
}
