/* Part 4. Make this faster, and keep what it does. */
#include <string.h>

#include "lab.h"

uint32_t buckets = 4096;

/* Dims each character of the text to three quarters, and takes the new ones into the checksum.
 * Characters are from 2 to 127. The checksum does not lie in the text, and `buckets` never changes.
 */
void dim(char *text, uint32_t *checksum)
{
    for (size_t i = 0; i < strlen(text); i++) {
        text[i] = (char)(text[i] * 0.75);
        *checksum = (*checksum * 33 + text[i]) % buckets;
    }
}
