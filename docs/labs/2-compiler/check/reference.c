/* What the judge compares calls.s and dim.c with. */
#include <string.h>

#include "../lab.h"

uint32_t weigh(uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint32_t e, uint32_t f)
{
    return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f;
}

uint32_t fold(const uint32_t *words, uint32_t count, uint32_t (*join)(uint32_t, uint32_t),
              uint32_t start)
{
    return count == 0 ? start : join(fold(words, count - 1, join, start), words[count - 1]);
}

void dim(char *text, uint32_t *checksum)
{
    for (size_t i = 0; i < strlen(text); i++) {
        text[i] = (char)(text[i] * 0.75);
        *checksum = (*checksum * 33 + text[i]) % 4096;
    }
}
