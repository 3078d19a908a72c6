/* zlib: packs text at the default level, with gzip's CRC, and restores it. */
#include "bench.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    SIZE = 20000,
    GZIP_FORMAT = 16,
    MEMORY_LEVEL = 8
};

static voidpf allocate(voidpf unused, uInt count, uInt size)
{
    (void)unused;
    return calloc(count, size);
}

static void release(voidpf unused, voidpf block)
{
    (void)unused;
    free(block);
}

static z_stream stream_between(void *from, uLong size, void *to)
{
    return (z_stream){
        .next_in = from,
        .avail_in = (uInt)size,
        .next_out = to,
        .avail_out = SIZE,
        .zalloc = allocate,
        .zfree = release,
    };
}

uint32_t benchmark(uint32_t seed)
{
    static char text[SIZE], packed[SIZE], restored[SIZE];
    make_text(text, SIZE, seed);

    z_stream packer = stream_between(text, SIZE, packed);
    require(deflateInit2(&packer, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_FORMAT + MAX_WBITS,
                         MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK);
    require(deflate(&packer, Z_FINISH) == Z_STREAM_END && deflateEnd(&packer) == Z_OK);

    z_stream restorer = stream_between(packed, packer.total_out, restored);
    require(inflateInit2(&restorer, GZIP_FORMAT + MAX_WBITS) == Z_OK);
    require(inflate(&restorer, Z_FINISH) == Z_STREAM_END && inflateEnd(&restorer) == Z_OK);

    require(memcmp(text, restored, SIZE) == 0);
    return mix_bytes(0, packed, packer.total_out);
}
