/* libiberty's MD5, SHA-1 and CRC-32. Each pass's digests go into the next one's input. */
#include "bench.h"
#include "config.h"

#include <libiberty.h>
#include <md5.h>
#include <sha1.h>

enum {
    SIZE = 4096,
    PASSES = 12,
    MD5_SIZE = 16
};

uint32_t benchmark(uint32_t seed)
{
    static _Alignas(8) char text[SIZE];
    make_text(text, SIZE, seed);

    uint32_t crc = 0xffffffff;
    for (int pass = 0; pass < PASSES; pass++) {
        md5_buffer(text, SIZE, text);
        sha1_buffer(text, SIZE, text + MD5_SIZE);
        crc = xcrc32((const unsigned char *)text, SIZE, crc);
    }
    return crc;
}
