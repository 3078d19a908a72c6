/* Tries dim on every character and on no text, and then on short texts. */
#include "../lab.h"
#include "common/trial.h"

void trial(void)
{
    for (uint32_t c = 2; c < 128; c++) {
        char text[] = {(char)c, 0};
        uint32_t before = c % 2 ? trial_random() : 0, checksum = before;
        dim(text, &checksum);
        trial_word((uint32_t)text[0], "the character %u", c);
        trial_word(checksum, "the checksum 0x%x, after the character %u", before, c);
    }
    for (uint32_t length = 0; length < 20; length++) {
        char text[21] = {0};
        for (uint32_t i = 0; i <= 20; i++)
            text[i] = (char)(i == length ? 0 : trial_random() >> 25 | 2);
        uint32_t before = trial_random(), checksum = before, digest = 0;
        dim(text, &checksum);
        for (uint32_t i = 0; i <= 20; i++)
            digest = digest * 131 + (uint32_t)text[i];
        trial_word(digest, "a digest of a text of %u characters, and of the bytes after it",
                   length);
        trial_word(checksum, "the checksum 0x%x, after %u characters", before, length);
    }
}
