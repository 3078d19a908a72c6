#include "lab.h"

enum {
    BUCKETS = 4096
};

/* BUCKETS divides 2^32, so one remainder at the end does for all. */
void dim(char *text, uint32_t *checksum)
{
    uint32_t sum = *checksum;
    if (!*text)
        return;
    for (; *text; text++) {
        uint32_t dimmed = (uint32_t)*text * 3 / 4;
        *text = (char)dimmed;
        sum = sum * 33 + dimmed;
    }
    *checksum = sum % BUCKETS;
}
