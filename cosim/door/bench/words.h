/* What the C halves of the test benches share: the bytes of memory, and the log of accesses. */
#ifndef SZ32_DOOR_WORDS_H
#define SZ32_DOOR_WORDS_H

#include "bench.h"

#include <endian.h>
#include <string.h>

#define USUALLY(condition) __builtin_expect(!!(condition), 1)

static inline uint32_t read_word(const struct bench *bench, uint32_t address)
{
    uint32_t word = 0;
    memcpy(&word, bench->bytes + (address & ~UINT32_C(3)), sizeof word);
    return be32toh(word);
}

static inline void write_word(struct bench *bench, uint32_t address, uint32_t value)
{
    uint32_t word = htobe32(value);
    memcpy(bench->bytes + (address & ~UINT32_C(3)), &word, sizeof word);
}

static inline struct bench_request *log_access(struct bench *bench, uint32_t address,
                                               uint32_t lanes, bool write, uint32_t data)
{
    struct bench_request *request = bench->access++;
    request->cycle = bench->cycle;
    request->address = address;
    request->data = data;
    request->lanes = (uint8_t)lanes;
    request->write = write;
    return request;
}

#endif
